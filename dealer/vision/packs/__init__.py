"""Packs whose cards have no index, such as kabufuda and hanafuda: learnt from one picture of each design."""

from dealer.vision.packs.pack import LearntPack, list_packs, load_pack, shoe_refusal
from dealer.vision.packs.reader import PackReader

__all__ = ["LearntPack", "PackReader", "list_packs", "load_pack", "shoe_refusal"]
