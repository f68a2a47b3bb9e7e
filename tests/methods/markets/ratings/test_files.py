import numpy as np
import pytest

from restudy import InputError
from restudy.methods.markets.ratings import (
    MatrixFactorisation,
    Recommender,
    read_pairs,
    read_ratings,
    read_shop,
    write_example,
)
from restudy.methods.markets.ratings.recommender import top_lists

MATRIX = "0 4.5 0 0 0\n2 0 0 0 0\n"


def read(tmp_path, text):
    (tmp_path / "mine.csv").write_text(text)
    return read_ratings(tmp_path / "mine.csv")


@pytest.mark.parametrize(
    "text",
    [
        "user,item,rating\n0,1,4.5\n1,0,2",
        "Survey\n\nuserId;movieId;Stars;timestamp\n0;1;4,5;99\n1;0;2;99",
        "user,item,rating\n0,1,1\n0,1,4.5\n1,0,2",
        "0 1 4.5\r\n1  0 2\r\n\r\n",
        "0\t1\t4.5\t881250949\n1\t0\t2\t881250949",
        "0::1::4.5::978300760\n1::0::2::978300760",
        "# export\n0;1;4,5\n1;0;2",
        '"0","1","4.5"\n"1","0","2"',
        MATRIX,
        MATRIX.replace(" ", ","),
    ],
)
def test_every_layout_gives_the_same_ratings(tmp_path, text):
    assert read(tmp_path, text).to_numpy().tolist() == [["0", "1", 4.5], ["1", "0", 2]]
    assert read_pairs(tmp_path / "mine.csv").to_numpy().tolist()[-2:] == [["0", "1"], ["1", "0"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("user,item,rating,propensity\na,b,1,0.5\na,c,1,0", "row 3: a propensity"),
        ("user,item,rating\na,b,good", "row 2, column 'rating'"),
        ("who,what,verdict\na,b,1", "lacks these columns"),
        ("a b 1\na c", "row 2: expected 3"),
        ("a b 1\na c good", "row 2: 'good' is not a number"),
        ("a b 1\na c NA", "row 2: the third cell"),
        ("1 2 3 4 5\n6 7 8 9 1", "no matrix of ratings"),
        ("", "empty"),
    ],
)
def test_bad_files_are_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("files", "random", "sizes"),
    [
        ({"a/train.ascii": MATRIX, "a/test.ascii": "1 0 0 0 0", "a/README.txt": "Hello"}, None, (2, 1)),
        ({"ratings_0.txt": "a x 1", "a/ratings_1.txt": "b x 1", "trust.txt": "a b 1"}, None, (2, None)),
        ({"user.txt": "a,x,1", "random.txt": "a,y,1\nb,y,2"}, "random.txt", (1, 2)),
    ],
)
def test_a_folder_gives_its_ratings_and_nothing_else(tmp_path, files, random, sizes):
    (tmp_path / "a").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    tables = read_shop(tmp_path, random and tmp_path / random)
    assert tuple(None if table is None else len(table) for table in tables) == sizes


def test_a_saved_model_predicts_alike_and_a_damaged_one_is_refused(tmp_path):
    write_example(tmp_path)
    logged, pairs = read_ratings(tmp_path / "ratings.csv"), read_pairs(tmp_path / "pairs.csv")
    pairs.loc[0, "user"] = "newcomer"
    model = MatrixFactorisation(3, penalty=3).fit(logged, logged["rating"])
    Recommender.of(model).save(tmp_path / "model.json")
    loaded = Recommender.load(tmp_path)
    np.testing.assert_allclose(loaded.predict(pairs)["prediction"], model.predict(pairs))
    assert loaded.predict(pairs)["known"][:2].tolist() == [False, True]
    loaded.users["u0"].pop()
    loaded.save(tmp_path / "model.json")
    with pytest.raises(InputError, match="equally many factors"):
        Recommender.load(tmp_path)

    for from_likes in (False, True):
        lists = top_lists(model, logged, from_likes=from_likes, rng=0)
        assert len(lists) == 10 * logged["user"].nunique()
        assert lists.merge(logged).empty
