import pytest

from nntoolbox.files.text.decoding import decode

CODE = "for i=1:n\r\n    x(i)=rand;\r\nend\r\n" * 20


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        ("%算术交叉", "gbk"),
        ("% 清空环境变量", "utf-8"),
        ("% 清空环境变量", "utf-8-sig"),
        ("% 清空环境变量", "utf-16"),
        ("% Аппроксимация функции двухслойной сетью", "cp1251"),
        ("% Wykrywanie uszkodzeń łożysk na podstawie drgań, błąd średni", "cp1250"),
        ("% 신경망을 이용한 함수 근사, 입력 데이터와 목표값을 정의한다", "cp949"),
        ("% ニューラルネットワークの学習", "cp932"),
        ("% réseau de neurones à deux couches", "cp1252"),
        ("% Práctica 4: alarma de un depósito con tres sensores", "cp1252"),
    ],
)
def test_a_few_words_among_code_decide_the_encoding(comment, encoding):
    text = f"{comment}\r\n{CODE}"
    assert decode(text.encode(encoding)) == text.replace("\r\n", "\n")


def test_words_at_the_end_of_a_long_file_count():
    assert decode(b"1,2\n" * 100_000 + "Größe".encode()).endswith("Größe")


def test_a_named_encoding_wins():
    assert decode("é".encode("cp850"), "cp850") == "é"


def test_faults_name_their_cause():
    with pytest.raises(ValueError, match=r"a\.m, line 2: this is not utf-8"):
        decode(b"x\n\xff", "utf-8", "a.m")
    with pytest.raises(ValueError, match="'klingon' is not an encoding"):
        decode(b"x", "klingon")
    with pytest.raises(ValueError, match=r"a\.png is not a text file"):
        decode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), name="a.png")


@pytest.mark.parametrize("label", ["训练误差", "预测输出", "样本", "适应度曲线", "神经网络预测"])
def test_one_short_chinese_label_is_enough(label):
    assert decode(f"disp('{label}')".encode("gbk")) == f"disp('{label}')"


@pytest.mark.parametrize("text", ["°", "é,1\n" * 999, "，。！", "█████ ═══ →"], ids=len)
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text
