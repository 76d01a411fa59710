import nbformat
from nbclient import NotebookClient


def test_the_notebook_runs_on_the_demo(sk, root):
    notebook = nbformat.read(root / "notebooks" / "analysis.ipynb", as_version=4)
    check = 'print(league.set_index(["name", "phase"]).gain["mine", "all"], len(players))'
    notebook.cells.append(nbformat.v4.new_code_cell(check))
    NotebookClient(notebook, timeout=600).execute(cwd=root / "notebooks")
    gain, players = notebook.cells[-1].outputs[0].text.split()
    assert float(gain) > 0 and players == "2"
    shown = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    assert sum("<img" in data.get("text/html", "") for data in shown) >= 5
    assert any("<iframe" in data.get("text/html", "") for data in shown)
