import socket
import sys

import pytest
from driving import live_scores
from playwright.sync_api import expect

PAGES = {
    "/": "Compare",
    "/corpus": "Corpus",
    "/failures": "Failure cases",
    "/corpus-size": "Corpus size",
    "/agreement": "Agreement",
    "/rate": "Rate",
    "/labels": "Labels",
    "/guide": "Guide",
}


@pytest.mark.parametrize("address", PAGES)
def test_each_page_opens_as_the_servers_first_request(serve, visit, address):
    with serve() as fresh:
        page = visit(address, on=fresh)
        expect(page.locator("h1")).to_have_text(PAGES[address])
        expect(page.get_by_role("link", name="Failure cases")).to_be_visible()
        expect(page.get_by_test_id("stSidebar")).to_have_count(0)
        expect(page.locator("table, .card, .message, h3").first).to_be_visible()


def test_the_command_opens_the_dashboard_on_loopback_and_works_offline(serve, visit, tmp_path):
    with serve(
        sys.executable, "-m", "metrics", HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path)
    ) as offline:
        page = visit(on=offline)
        expect(live_scores(page, "meteor")).to_have_count(2)
        expect(page.get_by_text("could not be downloaded").first).to_be_visible()
        if sys.platform == "linux":  # where a server on all addresses would answer here too
            with pytest.raises(ConnectionRefusedError):
                socket.create_connection(("127.0.0.2", offline.port), timeout=5)
