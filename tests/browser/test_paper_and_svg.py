"""Resampling by document, clusters and the paper's parts on Corpus, and every chart as SVG."""

import json
import shutil
from xml.etree import ElementTree

from driving import (
    download,
    open_details,
    settle,
    table,
    upload,
)
from playwright.sync_api import expect

SVG = "{http://www.w3.org/2000/svg}"


def saved_svg(page, chart, button):
    chart.hover()
    with page.expect_download() as started:
        button.click()
    assert started.value.suggested_filename.endswith(".svg")
    drawing = ElementTree.parse(started.value.path()).getroot()
    assert not {each.tag for each in drawing.iter()} & {SVG + "image", SVG + "foreignObject"}
    return drawing


def texts(drawing):
    return ["".join(each.itertext()) for each in drawing.iter(SVG + "text")]


def plotly_svg(page):
    chart = page.locator(".js-plotly-plot").first
    return saved_svg(page, chart, chart.locator(".modebar-btn").first)


def intervals_svg(page):
    button = page.get_by_role("button", name="Download intervals.svg")
    return saved_svg(page, table(page, "Headline metrics"), button)


def test_documents_clusters_the_papers_parts_and_svg(visit, tmp_path):
    def segment(n):
        reference = f"The ferry to pier {n} leaves at noon today."
        outputs = {"old": reference[:26], "<b>twin": reference[:26], "new": reference[:-7]}
        return {"references": [reference], "outputs": outputs, "tags": {"doc": f"d{n // 4}"}}

    page = visit("/corpus")
    page.get_by_text("Upload", exact=True).first.click()
    upload(page, {"talks.jsonl": "\n".join(json.dumps(segment(n)) for n in range(40))})
    expect(page.get_by_text('Resampled by "doc"')).to_be_visible()
    settle(page)
    drawing = intervals_svg(page)
    assert {"<b>twin", "chrF", "●"} <= set(texts(drawing))
    bars = [each for each in drawing.iter(SVG + "rect") if each.get("height") == "3"]
    assert len(bars) == 6

    open_details(page, "Intervals and tests")
    page.get_by_role("radio", name="All pairs").click()
    expect(page.locator(".message.answer")).to_contain_text('2 clusters, and "new" is alone')
    expect(table(page, "p for each pair")).to_contain_text("1.000")
    settle(page)
    assert "<b>twin" in texts(plotly_svg(page))

    page.get_by_role("tab", name="Report").click()
    report = shutil.copy(download(page, "Download the report"), tmp_path / "report.html")
    page.get_by_role("radio", name="For a paper").click()
    expect(table(page, "The paper's table")).to_contain_text("†")
    document = download(page, "Download all as LaTeX").read_text("utf-8")
    assert all(each in document for each in ("resample-by:doc", "{popovic2015chrf,", r"\dagger"))

    offline = visit(report.as_uri(), offline=True)
    expect(offline.locator("#command")).to_contain_text("--resample-by=doc")
    assert "new" in texts(intervals_svg(offline))
    assert "new" in texts(plotly_svg(offline))
