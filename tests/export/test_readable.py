"""LaTeX as readable text, and all that only looks like it."""

import pytest
from export.samples import nickelates
from hypothesis import given
from hypothesis import strategies as st

from conspectus import export
from conspectus.export.outline import render_text
from conspectus.export.readable import readable


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"La$_3$Ni$_2$O$_{7-\delta}$ and Sr$_{0.2}$", "La₃Ni₂O₇₋δ and Sr₀.₂"),
        (r"over $\mathbb{Q}$, $\mathbb F_p$ and \(\mathcal{O}(n\log n)\)", "over ℚ, 𝔽ₚ and 𝒪(n log n)"),
        (r"high-$T_c$, $T_\text{BKT}$, $x^{1/2}$, $30^\circ$", "high-Tc, T_BKT, x^(1/2), 30°"),
        (r"$\sim 10^{-5}$ in 3$d$, $U(1)$ and $(2+1)$D, 5 $\mu$m", "∼10⁻⁵ in 3d, U(1) and (2+1)D, 5 μm"),
        (r"$$\frac{a+b}{2n} \le \frac12x + \sqrt[3]{y}$$", "(a+b)/(2n) ≤ (1/2)x + ³√y"),
        ("Bose--Einstein", "Bose–Einstein"),
        (r"$\hat{a} \in \Jac(C)$", "â ∈ Jac(C)"),
        (r"\emph{a \textbf{new} $p$-adic} {\it way} \cite{ode}", "a new p-adic way [ode]"),
        (r"Schr\"odinger's ``cat''---95\% in R\&D, by \'Emile", "Schrödinger's “cat”—95% in R&D, by Émile"),
        (r"\href{https://a.org}{code} at \url{https://a.org/~b--c}", "code at https://a.org/~b--c"),
        (r"$5 for $x_1$, and $10 for $y$ in C:\alpha --now", r"$5 for x₁, and $10 for y in C:\alpha --now"),
    ],
)
def test_latex_becomes_unicode(typed, shown):
    assert readable(typed) == shown


@pytest.mark.parametrize(
    "typed",
    [
        "$5 and $10", "$5-$10, or $5/$6", "from 5$ to 10$", "5$-10$", "US$5bn, more than in CA$ terms", "$$ or $$$",
        "$US75.92 ($US3)", "$5 for plan_b and $10", "between $1,000 and $2,000 (US$)",
        r"C:\Users\beta\times\_old", r"\\server\c$\pi\d$", r"%TEMP%\alpha\%1", r"src\lambda\text", r"$dir\file or $x",
        "$HOME/$USER", "${a}_${b}", "$a=$b; $c", "=SUM($A$1:$B$2)", "df$a + df$b", "$('#a').val($b)", "$my_var.$other",
        r"`$x_1$` and ```\emph{x}```", r"s/\(foo\)\[a-z\]/\1/", r'{"a": "say \"at\"\n"}', r"it\'s --fine",
        "https://a.org/?$top=1&$skip=2", r"\emph{open", "$x^{", "card--wide", "i--;",
    ],
)  # fmt: skip
def test_prices_paths_and_code_stay_as_typed(typed):
    assert readable(typed) == typed


PIECES = [*"${}\\^_[] a1`'%~", r"\(", r"\)", r"\frac", r"\sqrt", r"\emph{", r"{\it ", r"\unicode{xd800}", r"\mathbb"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_broken_latex_never_raises(typed):
    readable(typed).encode()


@pytest.mark.parametrize("piece", ["{", "^", r"\emph{", "$", r"\(", "``", r"{\it ", r"\sqrt["])
def test_endless_nesting_never_raises(piece):
    assert readable(f"$$x_1{piece * (590 // len(piece))}$$ {piece * 5000}")


@pytest.mark.parametrize(
    ("suffix", "shown"), [(".md", "Films of La₃Ni₂O₇"), (".md", "NiO₂ planes"), (".svg", "NiO₂"), (".dot", "NiO₂")]
)
def test_what_people_read_has_it_in_unicode(written, suffix, shown):
    assert shown in written(nickelates(), suffix).read_text("utf-8")
    assert "NiO₂ planes" in render_text(nickelates())


def test_a_site_and_bookmarks_have_it_in_unicode(tmp_path):
    export.save_map(nickelates(), tmp_path / "site", format_="site")
    export.save_map(nickelates(), tmp_path / "marks.html", format_="bookmarks")
    for path in (tmp_path / "marks.html", *tmp_path.glob("site/topic-*")):
        content = path.read_text("utf-8")
        assert all(text in content for text in ("NiO₂", "Films of La₃Ni₂O₇", "raise Tc in", "x&lt;y", "α phase"))


@pytest.mark.parametrize("suffix", [".json", ".jsonl", ".csv", ".ris"])
def test_what_goes_back_into_tools_stays_as_typed(written, suffix):
    content = written(nickelates(), suffix).read_text("utf-8")
    assert "Films of La$_3$Ni$_2$O$_7$" in content
    assert "NiO$_2$ planes" in content
    assert "₂" not in content
