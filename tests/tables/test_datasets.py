import hashlib
import io
import json
from urllib.error import URLError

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


def fake_openml(request):
    """Answers as OpenML does, with three invented rows."""
    arff = (
        b"@relation sick\n@attribute TSH real\n@attribute measured {t,f}\n@attribute TBG real\n"
        b"@attribute Class {negative,sick}\n@data\n1.5,t,?,sick\n?,f,?,negative\n2,?,?,negative\n"
    )
    kinds = {"TSH": "numeric", "measured": "nominal", "TBG": "numeric", "Class": "nominal"}
    flags = {"is_ignore": "false", "is_row_identifier": "false", "number_of_missing_values": "0"}
    features = [{"index": str(j), "name": n, "data_type": kinds[n], **flags} for j, n in enumerate(kinds)]
    about = {"id": "38", "name": "sick", "version": "1", "status": "active", "format": "ARFF"}
    about |= {"url": "https://openml.invalid/sick.arff", "description": ""}
    answers = {
        "data/38": {"data_set_description": about | {"md5_checksum": hashlib.md5(arff).hexdigest()}},
        "features/38": {"data_features": {"feature": features}},
        "qualities/38": {"data_qualities": {"quality": [{"name": "NumberOfInstances", "value": "3"}]}},
    }
    answer = answers.get("/".join(request.full_url.split("/")[-2:]))
    response = io.BytesIO(json.dumps(answer).encode() if answer else arff)
    response.info = dict
    return response


def test_sick_needs_the_network_only_once(tmp_path, monkeypatch):
    def offline(request):
        raise URLError("no network")

    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path))
    monkeypatch.setattr("sklearn.datasets._openml.urlopen", offline)
    with pytest.raises(ConnectionError, match="Connect to the internet"):
        cl.load("sick")
    for network in (fake_openml, offline):
        monkeypatch.setattr("sklearn.datasets._openml.urlopen", network)
        X, y = cl.load("sick")
        assert y.tolist() == ["sick", "negative", "negative"]
        assert X["measured"].cat.categories.tolist() == ["t", "f"]
        assert X.isna().sum().to_dict() == {"TSH": 1, "measured": 1, "TBG": 3}
