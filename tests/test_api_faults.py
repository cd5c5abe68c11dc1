"""Arguments that the API crashed on or misread, in the Python of the `fn` under test."""

from pathlib import Path

from tests.check.samples import SIZES
from tests.support import FN


def python(project, code):
    opening = "from fn_registry.api import FnError, Registry\nregistry = Registry()\n"
    return project.run(Path(FN).with_name("python"), "-c", opening + code).stdout


def test_a_search_for_no_hits_is_refused(project):
    code = "try: registry.search('format a size', top=0)\nexcept FnError as error: print(error)"
    assert "1 or more" in python(project.write({"sizes.py": SIZES}), code)


def test_one_string_is_not_read_as_letters(project):
    code = (
        "print(*registry.create('dump_database', 'bash', 'db', 'Dumps it.', tags='pg, sql').tags)"
    )
    assert python(project, code) == "pg sql\n"
    assert (
        python(project.write({"sizes.py": SIZES}), "print(registry.check('sizes.py').files)")
        == "1\n"
    )
