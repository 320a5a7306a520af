"""House rules that several tests play."""

import tomllib

EVERY_NEW_RULE = tomllib.loads("""
preset = "doumae"
name = "おばあちゃんの家"
bet_step = 5
first_banker = "nearest_nine"
bank_passes = 3
pair_may_draw = true
specials.arashi = { rank = 5, pays = 20 }
specials.nobori = { kana = "ノボリ", cards = "run_up", rank = 4, pays = 2 }
specials.kudari = { kana = "クダリ", cards = "run_down", rank = 4, pays = 2 }
specials.run = { cards = "run", rank = 3 }
specials.shiroku = { kana = "シロクの逃げ", cards = [4, 6], rank = 2, pays = 0 }
""")
