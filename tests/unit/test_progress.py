from novel_topology import progress


def test_track_progress_in_long_loop_logs_remaining_time(monkeypatch, caplog):
    caplog.set_level("INFO")
    monkeypatch.setattr(progress.time, "monotonic", iter(range(0, 100, 10)).__next__)
    assert list(progress.track_progress("abcde", "Letters")) == list("abcde")
    assert caplog.messages == [
        "Letters: 40% done, about 30 s left",
        "Letters: 80% done, about 10 s left",
    ]
