import io
import zipfile

import pytest

from healbot.errors import HealbotError
from healbot.reports.input.sources import MAX_BYTES, open_reports, report_from_bytes
from healbot.reports.input.unpack import MAX_ENTRIES, Unpacker
from tests.support.reports import VIEW, failed, located, read, saved

FAILURE = f"CONTRACT VIOLATION: LOG-1\n  File: {VIEW}\n"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def problem(report):
    unpacker = Unpacker(report)
    assert list(unpacker.documents()) == []
    (text,) = unpacker.problems
    return text


def test_zips_in_zips_are_read_apart_from_pages_and_pictures():
    inner = zipped({"../out.txt": FAILURE.encode("utf-16")})
    assert failed(zipped({"a.zip": inner, "coverage/index.html": "CONTRACT VIOLATION: NET-1"})) == {("LOG-1", VIEW)}


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.log").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert "big.log passes the limit of 200 MB" in problem(*open_reports(["big.log"], tmp_path, None))


def test_the_limit_counts_unpacked_size():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in "ab":
            with archive.open(name, "w") as member:
                member.writelines([b"x" * 2**20] * 101)
    assert "a.zip unpacked passes the limit of 200 MB" in problem(report_from_bytes("a.zip", content.getvalue()))


def test_the_limit_on_files_in_a_zip():
    files = {f"{number}.txt": "" for number in range(1, MAX_ENTRIES)} | {"last.txt": FAILURE}
    assert failed(zipped(files)) == {("LOG-1", VIEW)}
    assert "limit of 10,000 files" in problem(report_from_bytes("a.zip", zipped(files | {"more.txt": ""})))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"out.txt": FAILURE})[:-30], "zip that cannot be read"),
        (zipped({"shot.png": ""}), "holds no test output"),
        (zipped({"a": zipped({"b": zipped({"c": zipped({"out.txt": FAILURE})})})}), "zips inside each other"),
        (b"\x1f\x8b\x08\x00\x00\x00\x00\x00", "is binary"),
        (b"\x00\x00\x00\x18ftypmp42", "is binary"),
        (b"<testsuite><testcase></testsuite>", "damaged XML"),
        (saved("jest.json")[:-200], "damaged JSON"),
    ],
    ids=["cut", "no output", "deep", "gzip", "video", "xml", "json"],
)
def test_an_unreadable_report_is_an_error_alone_and_a_warning_beside_another(content, cause):
    with pytest.raises(HealbotError, match=f"report1.*{cause}"):
        read(content)
    failures = read(content, FAILURE)
    assert len(failures.failed) == 1
    assert cause in failures.warnings[0]


def test_xml_that_was_cut_off_keeps_its_earlier_failures():
    xml = saved("jest-junit.xml")
    failures = read(xml[: xml.index("</testcase>") + 20])
    assert {(each.rule_id, each.file) for each in failures.failed} == located("LOG")
    assert "damaged XML" in failures.warnings[0]


def test_xml_with_bare_carriage_returns():
    assert failed(saved("jest-junit.xml").replace("\n", "\r")) == located("LOG", "NET", "DOM")


def test_an_empty_report_warns():
    assert "2>&1" in read("").warnings[0]
