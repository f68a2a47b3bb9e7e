import pandas as pd
import pytest

from restudy import InputError
from restudy.catalog.records import Record
from restudy.cli import main
from restudy.methods.games import football

HEADER = "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,B365H,B365D,B365A\n"
SEASON = (
    HEADER + "X,25/08/12,Norte,Sur,2,1,1.5,4,6\n,,,,,,,,\nX,26/08/12,Este,Oeste,0,0,,,\n"
    "X,01/09/12,SUR,Este,1,3,0,0,0\nX,08/09/12,Oeste,Norte,,,2,3,4\n"
)


def read(tmp_path, text, **options):
    (tmp_path / "results.csv").write_text(text)
    return football.read_matches(tmp_path / "results.csv", **options)


def test_blank_rows_missing_odds_fixtures_and_spellings_are_handled(tmp_path):
    matches = read(tmp_path, SEASON + "X,25/08/12,Norte,Sur,2,1,1.5,4,6\n")
    assert matches["home_goals"].isna().tolist() == [False, False, False, True]
    assert matches["odds_home"].isna().tolist() == [False, True, True, False]
    assert len({*matches["home"], *matches["away"]}) == 4


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("X,15/09/12,Sur,sur,1,1", "row 7: a team plays itself"),
        ("X,15/09/12,Sur,Este,1,", "row 7: only one side's goals"),
        ("X,15/09/12,Sur,Este,1,0,-150,200,300", "row 7: odds must be decimal"),
        ("X,25/08/12,Norte,Sur,0,0", "two scores"),
    ],
)
def test_impossible_matches_are_refused(tmp_path, row, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, SEASON + row)


@pytest.mark.parametrize("model", [football.PoissonGoals(), football.PageRankShift()])
def test_a_new_team_is_named_and_an_unknown_league_gets_no_forecast(tmp_path, model):
    (tmp_path / "next.csv").write_text("home,away\nnorte,Nuevo\nUno,Dos\n")
    outlook = football.forecast_fixtures(read(tmp_path, SEASON, fixtures=tmp_path / "next.csv"), model)
    assert outlook.unknown_teams == ["Dos", "Nuevo", "Uno"]
    assert outlook.forecasts["draw"].notna().tolist() == [True, True, False]
    assert outlook.scores.groupby("away")["probability"].sum().tolist() == pytest.approx([1, 1], abs=1e-4)


def test_a_misspelt_team_is_refused_and_not_taken_for_a_new_one(tmp_path):
    matches = read(tmp_path, SEASON.replace("Norte", "Real Norte") + "X,15/09/12,Real Notre,Sur,,\n")
    with pytest.raises(InputError, match="no result of 'Real Notre', but there are of 'Real Norte'"):
        football.forecast_fixtures(matches, football.PoissonGoals())


def test_a_second_league_changes_nothing_in_the_first():
    first, second = (football.simulate_season(teams=6, rng=seed) for seed in (0, 1))
    second[["home", "away"]] += " B"
    alone, together = (
        football.forecast_fixtures(each, football.PageRankShift(window=5)).ratings
        for each in (first, pd.concat([first, second]))
    )
    pd.testing.assert_frame_equal(alone, together[together["league"] == "League 1"])


def test_a_spreadsheets_copy_of_a_season_gives_the_same_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    season = football.simulate_season(teams=8, rng=0).replace("Team 01", "Málaga")
    season.to_csv("clean.csv", index=False)
    saved = season.rename(columns=str.upper).to_csv(index=False, sep=";", decimal=",", date_format="%d.%m.%Y")
    (tmp_path / "saved.csv").write_text("Results of the season\n\n" + saved, encoding="cp1252")
    for name in ("clean", "saved"):
        assert main(["run", "match-forecast", "-p", f"data={name}.csv", "--out", name]) == 0
    assert Record.read(tmp_path / "clean").results == Record.read(tmp_path / "saved").results != {}
    assert (tmp_path / "clean/ratings.csv").read_bytes() == (tmp_path / "saved/ratings.csv").read_bytes()


def test_one_match_gives_ratings_and_no_headline(tmp_path):
    (tmp_path / "one.csv").write_text(HEADER + "X,25/08/12,Norte,Sur,2,1\n")
    assert main(["run", "match-forecast", "-p", f"data={tmp_path}/one.csv", "--out", f"{tmp_path}/out"]) == 0
    record = Record.read(tmp_path / "out")
    assert record.headline is None and "too few game days" in record.answer
