from restudy.engine.relay import ProgressRelay, without_bars
from restudy.toolkit import progress


def test_a_bar_reaches_the_log_as_one_line_and_stays_out_of_the_notebook(capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    assert list(progress.progress("abc", label="Listening", unit="block")) == ["a", "b", "c"]
    bar = capsys.readouterr().err
    relay = ProgressRelay()
    relay.write("A warning\n" + bar)
    relay.write(bar)
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("Listening:") and "0/3" in line
    outputs = [{"name": "stderr", "text": text} for text in (bar, "A warning\n" + bar)]
    assert without_bars(outputs) == [{"name": "stderr", "text": "A warning\n"}]
