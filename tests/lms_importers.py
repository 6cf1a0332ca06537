"""Takes from our files what Moodle's and Canvas's importers take, and marks an answer as the systems do.

The rules come from reading these sources. Nothing here has met a live system.

- moodle/moodle: question/format.php, question/format/xml/format.php, question/type/{multichoice,numerical}
- instructure/QTIMigrationTool: lib/imsqtiv1.py, through which Canvas first passes QTI 1.2
- instructure/canvas-lms: gems/plugins/qti_exporter, lib/cc/importer/canvas/quiz_metadata_converter.rb
  and app/models/quizzes/quiz_question/numerical_question.rb
"""

import io
import re
import zipfile
from dataclasses import dataclass, field
from decimal import Decimal
from html.parser import HTMLParser
from xml.etree import ElementTree


@dataclass
class Imported:
    name: str
    html: str
    numerical: bool
    points: float
    general: str = ""
    answers: list = field(default_factory=list)  # each has a value, its credit, feedback and a margin

    def mark(self, typed):
        """The credit and feedback for a typed number, from the first answer that is near enough."""
        for value, credit, feedback, margin in self.answers:
            if abs(Decimal(str(typed)) - Decimal(value)) <= Decimal(margin):
                return credit, feedback
        return 0, ""


@dataclass
class Group:
    path: list  # Moodle's categories, or the one title of Canvas's quiz
    questions: list = field(default_factory=list)
    shuffles: bool = True
    pick: int | None = None
    settings: dict = field(default_factory=dict)


def seen(html):
    """The text that a browser shows."""
    parser, pieces = HTMLParser(), []
    parser.handle_data = pieces.append
    parser.feed(html)
    parser.close()
    return "".join(pieces)


def _moodle_name(text):
    return re.sub(r"<\S[^>]*>?", "", text).strip()


def _moodle_html(node):
    assert node.get("format") == "html" and len(node.find("text")) == 0
    return node.findtext("text").strip()


def read_moodle(content):
    assert content.startswith(b"<?xml")
    root, groups = ElementTree.fromstring(content), {}
    assert root.tag == "quiz"
    for node in root.findall("question"):
        if node.get("type") == "category":
            names = re.split("(?<!/)/(?!/)", node.findtext("category/text"))
            path = [_moodle_name(name.replace("//", "/")) for name in names]
            assert path[0] == "top" and len(path) >= 3  # or Moodle would put "top" inside its own top
            assert all(0 < len(name) <= 255 for name in path)
            group = groups.setdefault(tuple(path), Group(path[1:]))
            continue
        numerical = {"numerical": True, "multichoice": False}[node.get("type")]
        name, text = _moodle_name(node.findtext("name/text")), _moodle_html(node.find("questiontext"))
        points, general = float(node.findtext("defaultgrade")), _moodle_html(node.find("generalfeedback"))
        question = Imported(name, text, numerical, points, general)
        for answer in node.findall("answer"):
            credit, feedback = float(answer.get("fraction")) / 100, _moodle_html(answer.find("feedback"))
            question.answers.append((_moodle_html(answer), credit, feedback, answer.findtext("tolerance", 0)))
        if numerical:
            assert "_____" not in text  # the answer's box would move there
        else:
            assert len(question.answers) >= 2 and node.findtext("single", "true") not in ("false", "0", "")
            group.shuffles &= node.findtext("shuffleanswers", "false") not in ("false", "0", "")
        group.questions.append(question)
    return list(groups.values())


def _without_namespaces(content):
    assert content.startswith(b"<?xml")
    root = ElementTree.fromstring(content)
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
    return root


def _canvas_html(node):
    text = node.find(".//material/mattext")
    assert text.get("texttype") == "text/html" and len(text) == 0
    return text.text


def _canvas_question(item):
    fields = {f.findtext("fieldlabel"): f.findtext("fieldentry") for f in item.iter("qtimetadatafield")}
    numerical = {"numerical_question": True, "multiple_choice_question": False}[fields["question_type"]]
    text = _canvas_html(item.find("presentation"))
    assert len(text) <= 16 * 1024
    question = Imported(item.get("title"), text, numerical, float(fields["points_possible"]))
    feedback = {node.get("ident"): _canvas_html(node) for node in item.findall("itemfeedback")}
    question.general = next((html for name, html in feedback.items() if re.search("general|all", name)), "")
    response = item.find("presentation/response_str" if numerical else "presentation/response_lid")
    assert response.get("rcardinality") == "Single"
    assert {test.get("respident") for test in item.iterfind(".//*[@respident]")} == {response.get("ident")}
    conditions = item.findall("resprocessing/respcondition")
    if numerical:
        assert response.find("render_fib") is not None
        for either in item.iterfind(".//conditionvar/or"):  # right, whatever score it sets
            exact, highest = either.findtext("varequal"), either.findtext("and/varlte")
            margin = Decimal(highest) - Decimal(exact)
            assert Decimal(either.findtext("and/vargte")) == Decimal(exact) - margin
            question.answers.append((exact, 1, "", margin))
        return question
    for label in response.iterfind("render_choice/response_label"):
        own = [each for each in conditions if each.findtext("conditionvar/varequal") == label.get("ident")]
        credit = int(float(own[-1].findtext("setvar[@varname='SCORE']", 0)) > 0)
        link = next(link.get("linkrefid") for each in own for link in each.findall("displayfeedback"))
        assert not re.search("general|all|wrong|correct|_i?c$", link, re.I)  # those are the whole question's
        question.answers.append((_canvas_html(label), credit, feedback[link], 0))
    return question


def read_canvas(content):
    archive, groups, ids = zipfile.ZipFile(io.BytesIO(content)), [], []
    assert b"imsqti_v2" not in archive.read("imsmanifest.xml")  # or it would not be converted
    manifest = _without_namespaces(archive.read("imsmanifest.xml"))
    listed = {
        file.get("href"): each.get("type") for each in manifest.iter("resource") for file in each.iter("file")
    }
    assert {*listed, "imsmanifest.xml"} == set(archive.namelist())
    for file in (file for file in listed if listed[file] == "imsqti_xmlv1p2"):
        quiz = _without_namespaces(archive.read(file)).find("assessment")
        settings_file = f"{quiz.get('ident')}/assessment_meta.xml"  # it is found by this name alone
        assert listed[settings_file].endswith("learning-application-resource")
        settings = {node.tag: node.text for node in _without_namespaces(archive.read(settings_file))}
        (section,) = (each for each in quiz.iter("section") if each.find("item") is not None)
        pick = section.findtext("selection_ordering/selection/selection_number")
        questions = [_canvas_question(item) for item in section.findall("item")]
        shuffles = settings.get("shuffle_answers") == "true"
        groups.append(Group([settings["title"]], questions, shuffles, pick and int(pick), settings))
        ids += [node.get("ident") for node in [quiz, *section.findall("item")]]
    assert len(set(ids)) == len(ids) and all(re.fullmatch(r"[a-z]\w*", name) for name in ids)
    return groups


READERS = {"moodle": read_moodle, "canvas": read_canvas}
