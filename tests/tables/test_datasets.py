import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pandas as pd
import pytest

import classifierlab as cl
from classifierlab.material import material

SHAPES = {
    "abalone": (4177, 9), "audiology": (226, 70), "contact-lenses": (24, 5), "credit-g": (1000, 21),
    "iris": (150, 5), "kr-vs-kp": (3196, 37), "mushroom": (8124, 23), "oils": (8, 9), "penguins": (344, 8),
    "segment": (2310, 20), "sms-spam": (4522, 2), "vote": (435, 17), "weather.nominal": (14, 5),
    "weather.numeric": (14, 5),
}  # fmt: skip


@pytest.mark.parametrize("name", SHAPES)
def test_a_shipped_set_is_whole_and_reads_as_a_users_file_would(name):
    table = cl.load_table(name)
    assert table.shape == SHAPES[name]
    pd.testing.assert_frame_equal(table, cl.read_table(next(material("data").glob(f"{name}.*"))))


def test_every_file_is_credited():
    credits = (material("data") / "README.md").read_text(encoding="utf-8")
    assert "Jergen" in credits
    assert [f.name for f in material("data").iterdir() if f.name not in credits + "README.md"] == []


def test_types_and_classes():
    X, y = cl.load("weather.nominal")
    assert X["outlook"].cat.categories.tolist() == ["sunny", "overcast", "rainy"]
    assert y.value_counts().to_dict() == {"yes": 9, "no": 5}
    X, y = cl.load("penguins")
    assert (y.name, y.dtype, X.isna().sum().sum()) == ("species", "str", 19)


def test_messages():
    with pytest.raises(ValueError, match="Choose one of: abalone"):
        cl.load("irises")
    with pytest.raises(ValueError, match="load_table"):
        cl.load("oils")


def openml_pages(address):
    """What OpenML serves for data set 38, by path, with three invented rows."""
    arff = (
        b"@relation sick\n@attribute TSH real\n@attribute measured {t,f}\n@attribute TBG real\n"
        b"@attribute Class {negative,sick}\n@data\n1.5,t,?,sick\n?,f,?,negative\n2,?,?,negative\n"
    )
    kinds = {"TSH": "numeric", "measured": "nominal", "TBG": "numeric", "Class": "nominal"}
    flags = {"is_ignore": "false", "is_row_identifier": "false", "number_of_missing_values": "0"}
    features = [{"index": str(j), "name": n, "data_type": kinds[n], **flags} for j, n in enumerate(kinds)]
    about = {"id": "38", "name": "sick", "version": "1", "status": "active", "format": "ARFF"}
    about |= {"url": f"{address}/sick.arff", "description": "", "md5_checksum": hashlib.md5(arff).hexdigest()}
    pages = {
        "/data/38": {"data_set_description": about},
        "/features/38": {"data_features": {"feature": features}},
        "/qualities/38": {"data_qualities": {"quality": [{"name": "NumberOfInstances", "value": "3"}]}},
    }
    return {path: json.dumps(page).encode() for path, page in pages.items()} | {"/sick.arff": arff}


class PageHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path not in self.server.pages:
            self.send_error(503)
            return
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.server.pages[self.path])


class StandIn(HTTPServer):
    """A stand-in for OpenML on the loopback address."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), PageHandler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.pages = openml_pages(self.address)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def go_offline(self):
        self.shutdown()
        self.server_close()


@pytest.fixture
def openml(tmp_path, monkeypatch):
    """scikit-learn's downloader, with an empty cache, and the stand-in's address in place of OpenML's."""
    server = StandIn()
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name, path in {"INFO": "data", "FEATURES": "features", "QUALITIES": "qualities"}.items():
        monkeypatch.setattr(f"sklearn.datasets._openml._DATA_{name}", f"{server.address}/{path}/{{}}")
    monkeypatch.setattr("time.sleep", lambda seconds: None)  # the pause before it tries again
    yield server
    server.go_offline()


def test_sick_needs_the_network_only_once(openml):
    X, y = cl.load("sick")
    assert y.tolist() == ["sick", "negative", "negative"]
    assert X["measured"].cat.categories.tolist() == ["t", "f"]
    assert X.isna().sum().to_dict() == {"TSH": 1, "measured": 1, "TBG": 3}
    openml.go_offline()
    pd.testing.assert_frame_equal(cl.load_table("sick"), X.assign(Class=y))


def test_sick_says_what_to_do_when_offline(openml):
    openml.go_offline()
    with pytest.raises(ConnectionError, match="'sick' does not come with .* Connect to the internet"):
        cl.load("sick")


def test_a_download_that_fails_halfway_can_be_tried_again(openml):
    arff = openml.pages.pop("/sick.arff")
    with pytest.raises(ConnectionError, match="503"):
        cl.load("sick")
    openml.pages["/sick.arff"] = arff
    assert cl.load_table("sick").shape == (3, 4)
