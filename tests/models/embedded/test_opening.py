import pytest

from storygen.core.errors import InputError
from storygen.core.reporter import SILENT
from storygen.models.embedded import machine, open_embedded
from storygen.models.embedded.catalogue import SMOLLM3

FALL_BACK = "print(load('').name)"
LITTLE_MEMORY = "from storygen.models.embedded import machine; machine.free_memory = lambda: 10**8\n"
AMPLE_MEMORY = LITTLE_MEMORY.replace("10**8", "10**11")


@pytest.mark.parametrize(
    ("trouble", "code", "variables", "cause"),
    [
        ({"status": 403}, AMPLE_MEMORY, {}, "refused it (HTTP 403)"),
        ({"stall": True}, AMPLE_MEMORY, {}, "did not answer in time"),
        ({"claimed_size": 10**16}, AMPLE_MEMORY, {}, "of disk"),
        ({}, LITTLE_MEMORY, {}, "of memory, and 0.10 GB is free"),
        ({}, AMPLE_MEMORY, {"HF_HUB_OFFLINE": "1"}, "HF_HUB_OFFLINE"),
    ],
)
def test_the_default_gives_way_to_the_tiny_model_and_says_why(run, hub, tiny_on_disk, trouble, code, variables, cause):
    vars(hub).update(trouble)
    lines = run(code + FALL_BACK, **variables)
    [warning] = [line for line in lines if line.startswith("warn")]
    assert cause in warning
    assert lines[-1] == "local:tiny"
    assert hub.starts == []


def test_the_tiny_model_never_stands_in_for_another_language(run, hub, tiny_on_disk):
    hub.status = 403
    line = run(AMPLE_MEMORY + "load('', 'es')")[-1]
    assert line.startswith("ModelError")
    assert all(part in line for part in ("403", "local:tiny", "ollama:"))


def test_the_default_is_downloaded_once_and_then_needs_no_hub(run, hub, tiny_file):
    hub.content = tiny_file.read_bytes()
    code = AMPLE_MEMORY + "print(load('', 'es').name, 'huggingface_hub' in sys.modules)"
    assert run(code)[-1] == "local:gemma True"
    hub.status = 500
    assert run(code) == ["status Loading local:gemma", "local:gemma False"]


def test_a_capable_model_on_disk_wins_over_a_download(run, tiny_file, tmp_path):
    copy = tmp_path.joinpath("storygen", *SMOLLM3.path.parts[-5:])
    copy.parent.mkdir(parents=True)
    copy.symlink_to(tiny_file)
    assert (
        run(AMPLE_MEMORY + "print(load('', 'es').name, 'huggingface_hub' in sys.modules)")[-1] == "local:smollm3 False"
    )
    assert "cannot write Japanese" in run("print(load('smollm3', 'ja').caveats('ja', 'Japanese'))")[-1]


def test_without_the_runtime_there_is_one_line(run):
    [line] = run("sys.modules['xllamacpp'] = None; load('')")
    assert line.startswith("ModelError The embedded model cannot run here")


def test_an_unknown_name_on_the_hub_is_bad_input(run, hub):
    hub.status = 404
    assert run("load('owner/repo/none.gguf')")[-1].startswith("InputError")


@pytest.mark.parametrize("kept", [0, 3, 3_000_000])
def test_a_damaged_file_is_one_line_and_no_log(run, tiny_file, tmp_path, kept):
    with tiny_file.open("rb") as file:
        (tmp_path / "bad.gguf").write_bytes(file.read(kept))
    _, line = run("load('bad.gguf')")
    assert line.startswith("InputError Cannot use local:bad.gguf")


@pytest.mark.parametrize("spec", ["huge", "none.gguf", "./a/b/c.gguf", "a/../c.gguf", "/", "x" * 5000, "a\0.gguf"])
def test_a_name_that_is_no_file_is_bad_input(spec):
    with pytest.raises(InputError):
        open_embedded(spec, "en", timeout=None, reporter=SILENT)


def test_listing_models_imports_nothing_heavy(run):
    assert run("all_models(); print({'xllamacpp', 'huggingface_hub', 'numpy'} & set(sys.modules))") == ["set()"]


@pytest.mark.parametrize(("cpu", "memory", "limited"), [("50000 100000", "1000", True), ("max 100000", "max", False)])
def test_a_containers_limits_count(monkeypatch, tmp_path, cpu, memory, limited):
    monkeypatch.setattr(machine, "_CGROUP", tmp_path)
    cores = machine.cores()
    (tmp_path / "cpu.max").write_text(cpu)
    (tmp_path / "memory.max").write_text(memory)
    assert machine.cores() == (1 if limited else cores)
    assert (machine.free_memory() == 1000) == limited
