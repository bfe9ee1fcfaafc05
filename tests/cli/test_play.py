import json
import os
import shutil
import subprocess
import sys
import tomllib

import onnx
import pytest

from janken.hands import Hand
from janken.paths import PLAYABLE_WEIGHTS, TRAINABLE_WEIGHTS
from janken.storage.history import History
from janken.vision import networks
from janken.vision.clip_writer import write_clip
from janken.vision.photos import write_photo
from tests.helpers import ROOT, demo_picture, empty_room, run_python


@pytest.mark.parametrize("fps", [10, 30])
@pytest.mark.parametrize("hand", Hand)
def test_a_whole_round_through_the_shipped_weights(janken, tmp_path, home, hand, fps):
    shapes = ["rock" if n / fps < 2.6 else hand for n in range(4 * fps)]
    write_clip(tmp_path / "round.mp4", map(demo_picture, shapes), fps)
    status, out, err = janken("--headless", "--source", "round.mp4", "--log", "log")
    (record,) = map(json.loads, out)
    assert (status, err) == (0, [])
    assert list(record) == ["round", "pon_at", "locked_at", "player", "computer", "result"]
    assert (record["round"], record["pon_at"], record["player"]) == (1, 2.4, hand)
    assert (tmp_path / "log").read_text().splitlines() == out
    assert not home.exists()


def test_void_rounds_count(janken, tmp_path):
    write_photo(tmp_path / "room.png", empty_room())
    _, out, _ = janken("--headless", "--source", "room.png", "--rounds", 2)
    assert [(r["player"], r["result"]) for r in map(json.loads, out)] == [(None, "void")] * 2


@pytest.mark.parametrize("mode", ["match", "duel", "drill", "group", "king"])
def test_the_demo_plays_every_mode_and_a_seed_repeats_it(janken, mode):
    words = ("--demo", "--headless", "--rounds", 4, "--seed", 5, "--mode", mode)
    _, out, _ = janken(*words)
    records = [json.loads(line) for line in out]
    assert len(records) == 4
    assert all(
        any(r.get("players") or [r["player"]]) and r.get("asked", r["result"]) == r["result"]
        for r in records
    )
    assert janken(*words)[1] == out


PRIVATE_PLAY = """
def watch(event, details):
    connects = event.startswith("socket.") and event != "socket.gethostname"  # Windows' `uname`
    if connects or (event == "open" and "w" in str(details[1])):
        print("touched", event, details)
sys.addaudithook(watch)
from janken.cli import main
status = main(["--demo", "--rounds", "1"])
import os
print(status, os.environ["ORT_DISABLE_TELEMETRY"], "torch" in sys.modules)
"""


def test_playing_needs_no_torch_opens_no_connection_and_stores_nothing(tmp_path):
    names = ("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "TMPDIR", "JANKEN_HOME")
    clean = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    env = clean | dict.fromkeys(names, str(tmp_path)) | {"PYTHONDONTWRITEBYTECODE": "1"}
    assert run_python(PRIVATE_PLAY, env=env).stdout == "0 1 False\n"
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_no_native_library_opens_a_connection_either(tmp_path):
    tracer = ["strace", "-f", "--seccomp-bpf", "-e", "trace=socket,exit_group", "-o", "trace"]
    subprocess.run(
        [*tracer, sys.executable, ROOT / "main.py", "--demo", "--rounds", "1"], check=True
    )
    trace = (tmp_path / "trace").read_text()
    assert "exit_group(0)" in trace
    assert "AF_INET" not in trace


def test_help_imports_nothing_heavy():
    code = "from janken.cli import main\ntry: main(['--help'])\nfinally: print(sorted(sys.modules))"
    printed = run_python(code).stdout
    assert "--headless" in printed
    assert not any(f"'{name}'" in printed for name in ("numpy", "cv2", "pygame", "onnxruntime"))


def test_without_torch_it_says_what_to_install():
    code = "sys.modules['torch'] = None\nfrom janken.cli import main\nsys.exit(main(sys.argv[1:]))"
    result = run_python(code, "bench", "--weights", TRAINABLE_WEIGHTS)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert ".[train]" in result.stderr


def test_onnxruntime_does_not_spin():
    options = networks.open_session(
        PLAYABLE_WEIGHTS.read_bytes(), PLAYABLE_WEIGHTS
    ).get_session_options()
    assert options.intra_op_num_threads == 1
    assert options.get_session_config_entry("session.intra_op.allow_spinning") == "0"


def test_the_requirements_file_repeats_the_projects_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = [
        line.split("#")[0].strip() for line in (ROOT / "requirements.txt").read_text().splitlines()
    ]
    assert set(filter(None, lines)) == {
        *project["dependencies"],
        *project["optional-dependencies"]["train"],
    }


def with_metadata(change):
    graph = onnx.load(PLAYABLE_WEIGHTS)
    onnx.helper.set_model_props(
        graph, change({entry.key: entry.value for entry in graph.metadata_props})
    )
    return graph.SerializeToString()


def with_spec(**fields):
    return with_metadata(lambda m: m | {"janken": json.dumps(json.loads(m["janken"]) | fields)})


BAD_WEIGHTS = {
    "empty.onnx": (lambda: b"", "not an ONNX"),
    "cut.onnx": (lambda: PLAYABLE_WEIGHTS.read_bytes()[:99999], "cut short"),
    "cut.safetensors": (lambda: TRAINABLE_WEIGHTS.read_bytes()[:99999], "cut short"),
    "lfs.onnx": (lambda: b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
    "foreign.onnx": (lambda: with_metadata(lambda m: {}), "not Janken weights"),
    "half.onnx": (lambda: with_metadata(lambda m: {"janken": m["janken"]}), "second network"),
    "newer.onnx": (lambda: with_spec(format=99), "format 99 is newer"),
    "odd.onnx": (lambda: with_spec(classes=["cat"]), "damaged"),
    "misfit.onnx": (lambda: with_spec(strides=[32]), "does not fit"),
    "theirs.pth": (lambda: b"PK", "janken import"),
    "notes.txt": (lambda: b"hello", ".onnx or a .safetensors"),
}


@pytest.mark.parametrize("name", BAD_WEIGHTS)
def test_bad_weights(refuses, tmp_path, name):
    if name.endswith(".safetensors"):
        pytest.importorskip("torch")
    content, cause = BAD_WEIGHTS[name]
    (tmp_path / name).write_bytes(content())
    refuses(["--demo", "--weights", name], name, cause)


@pytest.mark.parametrize("name", ["junk.jpg", "junk.mp4", "junk", "junk.txt", "junk.heic"])
@pytest.mark.parametrize(
    "content", [b"", b"\xff\xd8\xff\xe0 not really" * 9, b"Dear diary\n" * 999], ids=range(3)
)
def test_a_broken_source(refuses, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    refuses(["--source", name], name)


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["--source", "gone.mp4"], "gone.mp4: no such file"),
        (["--source", "."], "folder"),
        (["--weights", "gone.onnx"], "gone.onnx"),
        (["--headless", "--source", "57"], "camera 57"),
        (["--rounds", "0"], "at least 1"),
        (["--opponent", "clever"], "learner"),
        (["--demo", "--log", "no/such/log"], os.path.normpath("no/such/log")),
        (["dettect"], "dettect"),
    ],
)
def test_bad_options(refuses, words, named):
    refuses(words, named)


def test_a_log_never_spoils_another_file(refuses, tmp_path):
    (tmp_path / "essay").write_text("mine")
    refuses(["--demo", "--log", "essay"], "essay")
    assert (tmp_path / "essay").read_text() == "mine"


def test_a_camera_that_does_not_open_sends_no_event(refuses):
    refuses(["--headless", "--source", "57", "--events", "-"], "camera 57")


def test_a_booth_climbs_the_ladder_whomever_its_owner_last_played(janken, home, monkeypatch):
    games = []
    monkeypatch.setattr("janken.ui.window.run", lambda _, game: games.append(game))
    History(home).remember("opponent", "robot")
    write_photo(home / "room.png", empty_room())
    for words in ([], ["--opponent", "echo"]):
        janken("--booth", "--source", home / "room.png", *words)
    assert [game.context.opponent for game in games] == ["rocky", "echo"]


def test_an_old_python_is_told_which_one_it_takes(refuses, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 13, 0))
    refuses(["--demo"], "too old", "Python 3.14")


def test_a_clone_that_is_not_installed_says_so_in_one_line():
    command = [sys.executable, "-S", "-E", ROOT / "main.py", "--demo"]
    done = subprocess.run(command, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "No module named" in line and "Python 3.14" in line
