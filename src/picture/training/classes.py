"""What the networks tell apart. Letters that look alike, in any script or case, share a class."""

LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
WESTERN = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜŒ"
EASTERN = "ĄĆČĘĚĞŁŃŘŚŠŞŹŻŽ"
CYRILLIC = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЄІЇ"
GREEK = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"
DIGITS = "0123456789"
CAPITALS = LATIN + WESTERN + EASTERN + CYRILLIC + GREEK

# The same capital in several scripts.
TWINS = "AАΑ BВΒ CС EЕΕ HНΗ IІΙ KКΚ MМΜ NΝ OОΟ PРΡ TТΤ XХΧ YΥ ZΖ ГΓ ПΠ ФΦ ËЁ ÏЇ".split()
# In a cell there is no line to tell a small letter from a capital of its shape.
CELL_TWINS = (
    "aа Bв Ccс eе Hн Il iі Kкκ Mм Oo0оο Ppрρ Tт Xxх yуУ Ss Vvν Ww Zz uυ З3з Гг Пп Фф ëё ïї "
    "Çç Òò Óó Ôô Õõ Öö Øø Ćć Čč Śś Šš Şş Źź Żż Žž Дд Жж Ии Йй Лл Цц Чч Шш Щщ Ъъ Ыы Ьь Ээ Юю Яя Єє"
).split()

JUNK, TURNED = "<junk>", "<turned>"
BLANK, SPACE, COMMA, COLON, MARK = "<blank>", "<space>", "<comma>", "<colon>", "<mark>"


def merged(letters: str, twins: list[str]) -> list[str]:
    """The classes of `letters`, each written as all the letters that it stands for."""
    classes = list(dict.fromkeys(letters))
    for twin in twins:
        joined = [each for each in classes if set(each) & set(twin)]
        classes[classes.index(joined[0])] = "".join(joined)
        classes = [each for each in classes if each not in joined[1:]]
    return classes


def numbered(classes: list[str]) -> dict[str, int]:
    """The class number of each letter, and of each name in angle brackets."""
    return {key: n for n, each in enumerate(classes) for key in ([each] if each[0] == "<" else each)}


SMALL = "".join(capital.lower() for capital in CAPITALS) + "ß"
CELL_CLASSES = [JUNK, TURNED, *merged(CAPITALS + SMALL + DIGITS, TWINS + CELL_TWINS)]
# A line is read without its case.
LINE_CLASSES = [BLANK, SPACE, COMMA, COLON, MARK, *merged(CAPITALS + "ß-'" + DIGITS, TWINS)]
