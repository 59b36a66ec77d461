import pytest

from ownhand import InputError
from ownhand.importers.plain import read_sample, text_files


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_only_line_ends_and_outer_space_change(tmp_path, line_end):
    file = tmp_path / "a.txt"
    file.write_bytes("\nit’s  fine 😀 \n\nOK\n".replace("\n", line_end).encode())
    assert read_sample(file) == "it’s  fine 😀 \n\nOK"


def test_a_folder_gives_its_text_files_in_order(tmp_path):
    for name in ("b.TXT", "a/c.md", "photo.png", ".hidden.txt", ".git/d.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [file.name for file in text_files(tmp_path)] == ["c.md", "b.TXT"]


def test_structured_files_are_refused_rather_than_learned_as_style(tmp_path):
    (tmp_path / "posts.csv").write_text("id,body\n1,hello")
    with pytest.raises(InputError, match=r"posts\.csv.*plain text"):
        read_sample(tmp_path / "posts.csv")
