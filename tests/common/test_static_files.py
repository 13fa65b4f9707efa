import gzip

from django.conf import settings

PATH, GZIP = "vendor/three/three.core.js", {"Accept-Encoding": "gzip"}


def test_a_file_is_compressed_once_however_many_fetch_it(client, monkeypatch):
    whole = (settings.GRIDLOCK_ASSETS / "static" / PATH).read_bytes()
    first = client.get(f"/static/{PATH}", headers=GZIP)
    assert gzip.decompress(packed := first.getvalue()) == whole

    monkeypatch.delattr("zlib.compress")
    monkeypatch.delattr("zlib.compressobj")
    assert client.get(f"/static/{PATH}", headers=GZIP).getvalue() == packed
    assert client.get(f"/static/{PATH}").getvalue() == whole
    unchanged = client.get(f"/static/{PATH}", headers=GZIP | {"If-None-Match": first["ETag"]})
    assert unchanged.status_code == 304
    # The test client drops a 304's body, so only this shows that one was made.
    assert "Content-Encoding" not in unchanged


def test_a_range_is_not_given_the_whole_file(client):
    part = client.get(f"/static/{PATH}", headers=GZIP | {"Range": "bytes=0-9"})
    assert (part.status_code, len(gzip.decompress(part.getvalue()))) == (206, 10)
