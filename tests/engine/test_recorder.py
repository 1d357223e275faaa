from nntoolbox.engine import recorder
from nntoolbox.engine.task import Stop


def test_a_long_history_reserves_no_more_than_it_has_used(monkeypatch):
    monkeypatch.setattr(recorder, "_FIRST_ROOM", 10)
    monkeypatch.setattr(recorder, "_DOUBLES_FROM", 50)
    history, rooms = recorder.Recorder((), 1e9, None), []
    for _ in range(4):
        rooms.append(history.room(1e9).shape[1])
        history.add(rooms[-1], Stop.RUNNING)
    assert rooms == [10, 70, 80, 160]
