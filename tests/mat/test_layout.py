import hashlib
import json

import pytest

from dealer.errors import DealerError
from dealer.mat import layout


def test_the_record_of_training_leads_to_the_shipped_model():
    runs = json.loads(layout.MODEL.with_name("training.json").read_bytes())[layout.MODEL.name]
    assert runs[-1]["sha256"] == hashlib.sha256(layout.MODEL.read_bytes()).hexdigest()


def test_a_damaged_model_is_named(tmp_path, monkeypatch):
    (tmp_path / "layout.onnx").write_bytes(b"not a model")
    monkeypatch.setattr(layout, "MODEL", tmp_path / "layout.onnx")
    with pytest.raises(DealerError, match=r"layout\.onnx is missing or damaged"):
        layout.LayoutFinder()
