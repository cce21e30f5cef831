from pathlib import Path


def test_an_installed_program_finds_its_files_wherever_it_is_moved(poolproof):
    build = Path(poolproof.program).parent
    made = poolproof.call("make", "-C", build, "install", f"DESTDIR={poolproof.folder}/staged")
    assert made.returncode == 0, made.stderr
    [program] = poolproof.folder.glob("staged/**/bin/poolproof")
    prefix = program.parents[1].rename(poolproof.folder / "moved")
    program = prefix / "bin/poolproof"

    explained = poolproof.call(program, "explain", "a", *poolproof.cases("a"))
    assert "MAX-VALUE: The result is" in explained.stdout

    python = poolproof.folder / "python"
    python.write_text('#!/bin/sh\necho "$PYTHONPATH"; ls "${PYTHONPATH%%:*}/poolproof/adapters"\n')
    python.chmod(0o755)
    adapter = poolproof.call(program, "run", "--backend", "x", POOLPROOF_PYTHON=str(python))
    assert str(prefix) in adapter.stderr
    assert "__main__.py" in adapter.stderr

    poolproof.call(program, "generate", *poolproof.cases("a"), "--format", "c", "-o", "v")
    poolproof.compile("-c", "-Iv", "v/harness.c", "v/vectors.c")
    poolproof.compile("-c", f"-I{prefix}/include", poolproof.root / "docs/examples/plugin.c")

    example = [*poolproof.cases("a"), "--", poolproof.root / "docs/examples/plugin.c"]
    audited = poolproof.call(program, "audit", "-o", "audit", *example)
    assert "MAX-VALUE" in poolproof.read("audit/rules.html"), audited.stderr
    assert f"{prefix}/share/poolproof/harness" in poolproof.read("audit/build.txt")
