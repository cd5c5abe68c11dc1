"""With the real model, which is downloaded once: `make test-semantic`."""

import json
import os
import shutil
import sys

import pytest

from tests.support import Project

pytestmark = pytest.mark.semantic

GARAGE = {
    "garage.py": "".join(
        f"def check_{thing}(car):\n    reading = car.sensors['{thing}']\n    return reading\n\n\n"
        for thing in ("brakes", "fuel", "headlamps", "tyres", "wipers")
    )
}
QUERY = "check the petrol of a car"


@pytest.fixture(scope="module")
def downloaded(tmp_path_factory):
    home = Project(tmp_path_factory.mktemp("downloads"))
    env = {"HOME": str(home.root), "XDG_STATE_HOME": "", "FN_MODEL": ""}
    reply = json.loads(home.fn("model", "download", "--format=json", env=env, cold=True).stdout)
    assert reply["downloaded"] and reply["path"].startswith(str(home.root))
    return reply["path"]


@pytest.fixture
def search(project, downloaded):
    project.write(GARAGE)

    def run(model=downloaded, **env):
        result = project.fn("match", "--explain", QUERY, env={"FN_MODEL": model, **env})
        return {**json.loads(result.stdout), "stderr": result.stderr}

    return run


def test_the_model_finds_what_shares_no_word(search):
    assert search()["top"][0]["id"] == "check_fuel_py_root"
    assert search("off")["top"][0]["id"] != "check_fuel_py_root"


def test_the_downloaded_model_is_found_unasked_and_not_fetched_twice(project, search, downloaded):
    home = downloaded.partition("/.local/")[0]
    assert search("", HOME=home)["explain"]["read_as"] == "words, with the model"
    again = project.fn("model", "download", env={"HOME": home, "HF_HUB_OFFLINE": "1"})
    assert "has a model already" in again.stdout


def test_vectors_are_kept_renewed_and_never_needed(project, search):
    first, vectors = search(), project.root / ".fn/vectors"
    kept = vectors.read_bytes()
    assert search() == first and vectors.read_bytes() == kept
    vectors.write_bytes(kept[:-7])
    assert search() == first and len(vectors.read_bytes()) == len(kept)
    project.write({"garage.py": GARAGE["garage.py"].replace("['fuel']", "['diesel']")})
    assert search()["top"] != first["top"] and len(vectors.read_bytes()) > len(kept)


def test_a_search_writes_nothing_at_home(search):
    """The runtime's telemetry would, before it reports."""
    assert search()["stderr"] == "" and os.listdir(os.environ["HOME"]) == []


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_a_search_opens_no_socket_even_if_the_environment_allows_telemetry(
    project, downloaded, tmp_path
):
    trace = tmp_path / "trace"
    watch = ("strace", "-f", "-o", str(trace), "-e", "trace=socket")
    watch += ("-e", "inject=socket:error=EACCES")  # so that a failing test sends nothing either
    command = (sys.executable, "-m", "fn_registry", "match", "--explain", QUERY)
    env = {"FN_MODEL": downloaded, "ORT_DISABLE_TELEMETRY": "0"}
    assert "with the model" in project.write(GARAGE).run(*watch, *command, env=env).stdout
    assert "AF_INET" not in trace.read_text() and os.listdir(os.environ["HOME"]) == []


def test_a_damaged_model_is_told_and_a_download_mends_it(project, search, downloaded, tmp_path):
    copy = shutil.copytree(downloaded, tmp_path / "model")
    (copy / "onnx/model_quantized.onnx").write_bytes(b"cut short")
    reply = search(str(copy))
    assert "run `fn model download`" in reply["stderr"] and reply["top"] == search("off")["top"]
    project.fn("model", "download", env={"FN_MODEL": str(copy)})
    assert search(str(copy))["top"] == search()["top"]


def test_a_failed_download_says_so_and_leaves_no_model(project, tmp_path):
    env = {"FN_MODEL": str(tmp_path / "model"), "HF_HUB_OFFLINE": "1"}
    # Cold: the hub's client reads its variables when it is imported.
    failed = project.fn("model", "download", env=env, status=1, cold=True)
    assert "cannot download" in failed.stderr
    assert os.listdir(tmp_path / "model") == []


def test_only_a_search_in_words_loads_the_model(installed, downloaded):
    env = {"FN_MODEL": downloaded}

    def imported(*arguments, stdin=""):
        command = (sys.executable, "-X", "importtime", "-m", "fn_registry", *arguments)
        return installed.run(*command, stdin=stdin, env=env).stderr

    text = "wait until the port of the database is open"
    prompt = {"hook_event_name": "UserPromptSubmit", "cwd": str(installed.root), "prompt": text}
    hooked = imported("hook", stdin=json.dumps({**prompt, "session_id": "one"}))
    assert "fn_registry.match.commands.matcher" in hooked and "semantic" not in hooked
    assert "semantic" not in imported("match", "--tool", "prompt", text)
    assert "onnxruntime" in imported("match", text)
