import os

from waitroom.processes.data_folder import read_settings_file


def test_the_settings_file_is_read_as_people_save_it(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"SET": "first"})
    lines = ["SPACED = a$b", "export QUOTED='c d'  # a comment", "SET=second"]
    (tmp_path / "settings.env").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    read_settings_file(tmp_path)
    assert os.environ == {"SPACED": "a$b", "QUOTED": "c d", "SET": "first"}
