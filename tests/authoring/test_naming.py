import pytest

from fn_registry.authoring import naming
from fn_registry.core.config import Config


@pytest.mark.parametrize(
    "name",
    [
        "deploy_cpp_exe_to_windows",
        "pg_dump_database",
        "slugify_title",
        "s3_push_dir",
        "crear_copia",
        "sube_fichero",
    ],
)
def test_a_verb_and_an_object_pass(name):
    assert naming.fault(name, Config()) == ""


@pytest.mark.parametrize(
    ("name", "description", "reason", "suggestion"),
    [
        ("helper", "Copies the build to staging", "has no verb", "copy_build_staging"),
        ("data_utils", "", "has no verb", "<verb>_data"),
        ("process", "", "does not say what to process", "process_<object>"),
        ("windows_thing", "", "has no verb", "<verb>_windows"),
        ("run_it", "Despliega la aplicación", "does not say what to run", "despliega_aplicacion"),
        ("parseHTTPHeader", "", "is not snake_case", "parse_http_header"),
        ("añadir-usuario", "", "is not snake_case", "anadir_usuario"),
        ("../make_file", "", "is not snake_case", "make_file"),
    ],
)
def test_a_refusal_has_the_reason_and_a_suggestion(name, description, reason, suggestion):
    fault = naming.fault(name, Config(), description)
    assert reason in fault and fault.endswith(f"try `{suggestion}`")


def test_verbs_and_domains_can_be_set():
    assert naming.fault("frob_widget", Config(extra_verbs=("frob",))) == ""
    assert naming.fault("make_widget", Config(extra_verbs=("frob",))) == ""
    assert "has no verb" in naming.fault("make_widget", Config(verbs=("frob",)))
    assert naming.domain_fault("infr", Config(domains=("web", "infra"))).endswith("try `infra`")
