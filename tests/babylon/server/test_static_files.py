from babylon.server.static_files import fingerprint


def test_a_change_to_any_static_file_changes_the_fingerprint(tmp_path):
    (tmp_path / "js").mkdir()
    (module := tmp_path / "js" / "imported.js").write_text("1")
    before = fingerprint(tmp_path)
    assert fingerprint(tmp_path) == before
    module.write_text("2")
    assert fingerprint(tmp_path) != before
