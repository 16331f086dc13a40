"""The manual's links and names lead somewhere, and the README leads to all of the manual."""

import re

import pytest

from project import ROOT

MANUAL = sorted((ROOT / "docs").glob("*.md"))


def links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", prose) if "://" not in link]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [ROOT / "README.md", *MANUAL], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in MANUAL} <= set(links(ROOT / "README.md"))


@pytest.mark.parametrize("page", [ROOT / "README.md", *MANUAL], ids=lambda page: page.name)
def test_the_names_that_a_page_uses_are_in_the_headers(page):
    """One that ends in _ stands for a family."""
    headers = "".join(header.read_text() for header in (ROOT / "include/kmsvga").iterdir())
    for name in set(re.findall(r"\b(?:kvga|KVGA)_\w+", page.read_text())):
        assert re.search(rf"\b{name}" + ("" if name.endswith("_") else r"\b"), headers), name
