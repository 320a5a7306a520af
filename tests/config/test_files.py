import pytest

from dealer.config.files import LARGEST_TOML, decode, read_toml
from dealer.translator import TextError, translate

NAMES = ["A子", "さくら", "José", "ｱｷ", "髙橋", "😀", "ÀÉÎ", "①", "☆彡", "é", "一", "表", "佐藤", "樹"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932"]


@pytest.fixture
def read(tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "ours.toml").write_bytes(text.encode(encoding, "replace"))
        return read_toml(tmp_path / "ours.toml")

    return run


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line", ['name="{}"', 'name = "{}"\n', 'name = "{}"\r\n', '# ルール\rname = "{}"\r'])
def test_even_the_shortest_file_is_read_rightly(read, line, encoding):
    for name in NAMES:
        assert read(line.format(name), encoding) == {
            "name": name.encode(encoding, "replace").decode(encoding)
        }


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_an_empty_file_has_no_keys(read, encoding):
    assert read("", encoding) == read("\r\n", encoding) == {}


@pytest.mark.parametrize(
    "text", ["# 樹\n", "# 林\n", "# 父のルール\r\nlimit = 30\r\n", "# coding: cp932\n# é"]
)
def test_utf_8_that_could_pass_for_another_encoding_is_read_as_utf_8(text):
    assert decode(text.encode()) == (text, "utf_8")


def test_it_says_once_that_a_file_was_taken_for_shift_jis(read, capsys):
    read('name = "さくら"')
    assert capsys.readouterr().err == ""
    assert read('name = "A子"', "cp932") == read('name = "A子"', "cp932")
    assert capsys.readouterr().err.count("Shift-JIS") == 1


@pytest.mark.parametrize(
    ("text", "english", "japanese"),
    [
        ("ties = 「push」", 'has 「 」, where it needs straight quotes (")', '「」を、半角の "'),
        ("ties = “push”", "curly quotes", "引用符を"),
        ("must_draw = [0、1、2]", "a Japanese comma", "半角の ,"),
        ("limit = ３０", "full-width", "全角"),
        ("[specials.ピンゾロ]", 'as in [specials."ピンゾロ"]', '[specials."ピンゾロ"] のように'),
        ("上限 = 30", "the key in English letters", "半角の英字"),
        ("limit = 5\npoints = 1,000  # 最初の、持ち点", "without commas", "2行目"),
        ("limit: 30", "write = between", ": を ="),
        ('rules = "C:\\Users\\a.toml"', "write / for each backslash", "/ で書いて"),
        ("ties = push", "put a word in quotes", '" で囲み'),
        ("limit = 5\nlimit = 6\n", "delete one of them", "上にもあります"),
        pytest.param("a." * 20_000 + "a = 1", "limit of 50 dots", "上限の50個", id="dots"),
        pytest.param("[" + '"a" . ' * 20_000 + "a]", "limit of 50 dots", "上限の50個", id="section"),
        pytest.param("a = " + "[" * 20_000, "not valid TOML", "1行目", id="nested"),
        pytest.param("#" * (LARGEST_TOML + 1), "limit of 256 KiB", "上限は256 KiB", id="large"),
        ("limit = 5\0\0\0", "is not text", "文字として読めません"),
    ],
)
def test_a_mistake_comes_with_its_fix_in_either_language(read, text, english, japanese):
    with pytest.raises(TextError) as error:
        read(text)
    assert english in str(error.value)
    assert japanese in translate(error.value.text, "ja")


def test_a_comment_may_have_any_number_of_dots(read):
    assert read(f"# {'Yes. ' * 99}\nlimit = 5 # {'.' * 99}") == {"limit": 5}
