"""Files in each encoding, and with a word processor's punctuation."""

import random
import re
import string
import subprocess
import sys
from pathlib import Path

import pytest

import khgame
from khgame import catalog
from khgame.engine.errors import DataError
from khgame.engine.files import DATA, UNMISTAKABLE_ENCODINGS, decode
from khgame.engine.saving import saves
from tests.playing import play_on

WORDS = (
    *("x", "é", "ÉTÉ", "Göksun", "Harðráði", "l’écu — “the Great”…", "€", "Żółć", "Đường", "Ṣalāḥ ad-Dīn"),
    *("Я", "Саладин", "Ἀντιόχεια", "ירושלים", "القدس", "耶路撒冷", "エルサレム", "예루살렘", "यरूशलेम", "🏰", "─" * 20),
)
#: The library can misread a file of under 30 bytes that is largely signs. These are a little longer.
FORMS = (
    'base="D"\ntitle="{}"',
    '# {}\nbase = "hastings"\nturns = 4\n',
    "#" * 78 + '\n# {}\nbase = "D"\n',
    'title = "{}"\nground = [\n' + '  ". . . . ~ ~ . w w . . . . . r . . . . .",\n' * 60 + "]\n",
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_in_any_script_reads_as_it_was_written(encoding):
    # A file of an even length could also be taken for UTF-16.
    texts = [form.format(word) + end for word in WORDS for form in FORMS for end in ("", "\n")]
    for text in texts:
        if (raw := text.encode(encoding, "replace")).decode(encoding) == text:
            assert decode(raw, Path(), DataError) == text


def test_a_banner_of_signs_does_not_mislead_in_a_file_of_some_length_or_with_a_byte_order_mark():
    body = 'base = "D"\n' + "# The army marches on to the next city, and lays siege to it.\n" * 60
    for end in ("", "\n"):
        banner = f"# {'~^' * 30}\n" * 8 + end
        assert decode((banner + body).encode(), Path(), DataError) == banner + body
        assert decode(banner.encode("utf-8-sig"), Path(), DataError) == banner


def test_a_random_password_reads_as_it_was_written():
    dice = random.Random(1)
    for _ in range(200):
        text = "".join(dice.choices(string.ascii_letters + string.punctuation + "äЯ中", k=dice.randrange(8, 24))) + "\n"
        for encoding in ("utf-8", "utf-16"):
            assert decode(text.encode(encoding), Path(), DataError, UNMISTAKABLE_ENCODINGS) == text


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_long_save_opens_in_each_form_of_unicode(encoding, tmp_path):
    game = khgame.new_game("hastings", seed=1)
    play_on(game, 150)
    for end in ("", "\n"):
        (tmp_path / "game.json").write_bytes((saves.dumps(game) + end).encode(encoding))
        assert khgame.load(tmp_path / "game.json").state == game.state


def test_check_says_which_file_was_not_unicode(run):
    Path("low.toml").write_bytes('base = "D"\ntitle = "Crème"\n'.encode("cp1252"))
    Path("mine.toml").write_bytes('base = "low.toml"\nbackground = "Été"\n'.encode("utf-16"))
    printed = run("check mine.toml --quick")
    assert (
        printed.err == "low.toml:2: warning: the file is not Unicode, and was read as Windows-1252: save it as UTF-8\n"
    )
    assert "Crème" in printed.out and "1 warning." in printed.out


@pytest.mark.parametrize("end", [b"", b"\n"])
def test_a_comment_in_another_code_page_does_not_shut_a_file_out(run, end):
    for comment in ("Crème à la française".encode("mac-roman"), "Grüße".encode("cp850"), "ťaženie".encode("cp1250")):
        Path("mine.toml").write_bytes(b'base = "D"\ntitle = "My own"  # ' + comment + end)
        printed = run("check mine.toml --quick")
        assert "My own" in printed.out and "mine.toml:2: warning: the file is not Unicode" in printed.err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = ‘Mine’", ":2: not valid TOML: ‘ is a word processor's left single quotation mark: type a straight"),
        ("title = 'Mine’\nturns = 4", ":2: not valid TOML: ’ is a word processor's right single quotation mark"),
        ("title = „Mine“", ":2: not valid TOML: „ is a word processor's double low-9 quotation mark"),
        ("title = «Mine»", 'type a straight quote (")'),
        ("vp.muslim = –3", "– is a word processor's en dash: type a hyphen (-)"),
        ("vp.muslim = −3", "minus sign: type a hyphen (-)"),
        ("turns =\u202f4", "U+202F is a word processor's narrow no-break space: type an ordinary space"),
        ("turns ＝ 4", "type = in its place"),
        ("title = “The “Great” War”", ":2: not valid TOML: a word processor's “ ” are nested"),
        ('title = "The “Great” War"\nperiod = “1187”', ":3: not valid TOML: “ is a word processor's"),
        (
            "title = “Mine”\nturns = four",
            ':3: not valid TOML: Invalid value (at line 3, column 9). Text needs "quotes"',
        ),
        ('title = "Saladin’s – war"  # …\nturns = four', ":3: not valid TOML: Invalid value"),
        ('powers.cyprus.units = [{ space = "reserve", type = "1–4/1–4" }]', "– is a word processor's en dash"),
    ],
)
def test_a_word_processors_punctuation_is_named_only_where_it_is_the_cause(run, text, message):
    Path("mine.toml").write_text(f'base = "D"\n{text}\n', encoding="utf-8")
    assert message in run("check mine.toml", 1).err


def test_a_word_processors_document_is_named(run):
    Path("mine.toml").write_text(r'{\rtf1\ansi base = "D"\par}')
    assert "a word processor's document: save it as plain text" in run("check mine.toml", 1).err


@pytest.mark.slow
def test_a_shipped_scenario_does_not_wait_for_the_encoding_library():
    starts = "".join(f"khgame.new_game({next(iter(rules.scenarios()))!r}); " for rules in catalog.RULESETS.values())
    script = f"import sys, khgame; {starts}sys.exit('charset_normalizer' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize("title", ["垦菠棍唱" * 3, "龘靐齉爩" * 3, "♜♛★⚑ ½½½", "ÀÉÎÕÜ àéîõü"])
def test_a_file_in_utf_8_is_never_read_in_a_code_page(tmp_path, title):
    text = (DATA / "kingdom" / "examples" / "jacobs-ford.toml").read_text(encoding="utf-8")
    (path := tmp_path / "ours.toml").write_text(re.sub('title = ".*"', f'title = "{title}"', text, count=1), "utf-8")
    assert catalog.synopsis(path).title.startswith(f"{title}: ")
