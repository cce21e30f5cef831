"""What the Markdown files point to exists: links, anchors, and source paths in backticks."""

import re
from fnmatch import fnmatchcase

FOLDERS = (".ci", "bench", "conformance", "coverage", "docs", "include", "spec", "src", "tests")
SOURCE_SUFFIXES = (".c", ".h", ".inc", ".def", ".py", ".sh", ".mk", ".md")
# Paths in the build folder or the user's, which look like ours.
WRITTEN = re.compile(r"coverage/.*\.(html|info)|tests/test_ID/.*|(vectors|poolproof)\.c")


def pages(root):
    return [*root.glob("*.md"), *root.glob("docs/**/*.md"), *root.glob("spec/**/*.md")]


def prose(page):
    return re.sub(
        r"^ *```.*?^ *```|(?<=\n\n)(    [^\n]*\n)+", "", page.read_text(), flags=re.S | re.M
    )


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_somewhere(poolproof):
    broken = []
    for page in pages(poolproof.root):
        text = re.sub(r"`[^`\n]*`", "", prose(page))
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(poolproof.root)}: {path}#{anchor}")
    assert not broken, "\n".join(broken)


def looks_like_source(word):
    in_folder = word.startswith(tuple(f"{folder}/" for folder in FOLDERS))
    return (in_folder or word.endswith(SOURCE_SUFFIXES)) and not WRITTEN.fullmatch(word)


def names_one_of(word, paths):
    """A path may leave out leading folders or a test's `.c`, and have a placeholder in capitals."""
    pattern = "*/" + re.sub(r"[A-Z]{3,}", "*", word).strip("/")
    return any(fnmatchcase(path, pattern + suffix) for path in paths for suffix in ("", ".c"))


def test_paths_in_backticks_exist(poolproof):
    root = poolproof.root
    tree = [*root.iterdir(), *(path for folder in FOLDERS for path in (root / folder).rglob("*"))]
    paths = [f"/{path.relative_to(root)}" for path in tree]
    missing = [
        f"{page.relative_to(root)}: {word}"
        for page in pages(root)
        if page.name != "NEWS.md"  # it may name what a release removed
        for word in re.findall(r"`([\w*./-]+)`", prose(page))
        if looks_like_source(word) and not names_one_of(word, paths)
    ]
    assert not missing, "\n".join(missing)
