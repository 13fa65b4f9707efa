import pytest

from tests.wallet.doing import signed_in


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/terms", "Credits have no cash value"),
        ("/privacy", "download your data"),
        ("/refunds", "Ask for a refund"),
        ("/contact", 'href="mailto:help@example.com"'),
    ],
)
def test_each_page_has_default_text_and_a_link_in_the_footer(db, client, settings, path, words):
    settings.DEFAULT_FROM_EMAIL = "Gridlock <help@example.com>"
    page = client.get(path).text
    assert words in page
    assert f'href="{path}"' in page.partition("<footer")[2]


def test_the_host_edits_a_page_in_markdown_and_html_stays_text(client, staff):
    admin = signed_in(staff)
    admin.get("/admin/portal/sitepage/")
    admin.post("/admin/portal/sitepage/terms/change/", {"text": "Be **kind**. <script>x</script>"})
    assert "Be <strong>kind</strong>. &lt;script&gt;" in client.get("/terms").text
