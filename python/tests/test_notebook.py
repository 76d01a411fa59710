"""The notebooks run on the demo."""

import json

import nbformat
from nbclient import NotebookClient


def execute(root, name, answer):
    """Return the value of an expression at the notebook's end, and all that its cells displayed."""
    notebook = nbformat.read(root / "notebooks" / name, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(f"import json; print(json.dumps({answer}))"))
    NotebookClient(notebook, timeout=600).execute(cwd=root / "notebooks")
    *outputs, printed = (output for cell in notebook.cells for output in cell.get("outputs", []))
    warned = "".join(output.text for output in outputs if output.get("name") == "stderr")
    assert warned.count("Warning") == warned.count("Too few games") <= 1
    return json.loads(printed.text), [output.data for output in outputs if "data" in output]


def test_the_study(sk, root):
    answer = 'league.set_index(["name", "phase"]).gain["mine", "all"]'
    gain, shown = execute(root, "analysis.ipynb", answer)
    pages = [data["text/html"] for data in shown]
    assert gain > 0 and sum("<iframe" in page for page in pages) == 1
    # A notebook that is not trusted keeps images. Only the compact table has none.
    assert sum("<img" not in page for page in pages) == 1
    assert {page.count("Too few games:") for page in pages} == {0, 1}


def test_the_further_questions(sk, root):
    answer = """{
        "groups": list(tuned.groups.group),
        "errors": [errors[0][0], errors[9][9]],
        "aucs": aucs.to_numpy()[:, 1:].ravel().tolist(),
        "trained": league.set_index(["name", "phase"]).accuracy["trained", "all"],
    }"""
    found, shown = execute(root, "questions.ipynb", answer)
    assert found["groups"] == ["short games", "long games"]
    assert found["errors"][0] < found["errors"][1]  # The corner is easier than the centre.
    assert len(found["aucs"]) == 6 and sum(found["aucs"]) / 6 > 0.5
    assert 0.65 < found["trained"] < 0.75 and "scored on all games" not in shown[-1]["text/html"]


def test_a_warning_that_no_result_shows_is_still_given(sk, demo):
    source = f"import seiryoku as sk; league = sk.open({str(demo)!r}).compare(every=50)"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    NotebookClient(notebook, timeout=600).execute()
    warned = [output.text for output in notebook.cells[0].outputs if output.name == "stderr"]
    assert "".join(warned).count("UserWarning: Too few games") == 1
