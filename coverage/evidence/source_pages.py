"""A page for each source file, so that every link works offline."""

import posixpath
from pathlib import Path

from markdown_it import MarkdownIt
from poolproof.audit.files import Place, read_lines
from poolproof.audit.page import Html, Page, join, numbered, tag

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def source_link(page: Page, place: Place) -> Html:
    anchor = "" if place.file.endswith(".md") else f"#L{place.line}"
    return page.link(f"source/{place.file}.html{anchor}", str(place) if anchor else place.file)


def render(page: Page, text: str, origin: str, files: list[str]) -> Html:
    """Markdown from the file `origin`. A link to anything outside `files` becomes its text."""
    tokens = MARKDOWN.parse(text)
    for token in tokens:
        kept = True
        for child in token.children or []:
            if child.type == "link_open":
                path = str(child.attrs["href"]).partition("#")[0]
                target = posixpath.normpath(posixpath.join(posixpath.dirname(origin), path))
                kept = target in files
                child.attrs["href"] = page.href(f"source/{target}.html")
            child.hidden = child.type.startswith("link_") and not kept
    return Html(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))


def source_page(source: Path, file: str, files: list[str]) -> Page:
    page, lines = Page(f"source/{file}.html", file), read_lines(source / file)
    if file.endswith(".md"):
        page.add(render(page, "\n".join(lines), file, files))
        return page
    page.add(tag("pre", join((numbered(n, line) for n, line in enumerate(lines, 1)), "\n")))
    return page
