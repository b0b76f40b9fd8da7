"""Measuring a deck in a real browser."""

FAULTS = """() => {
    const slide = Reveal.getCurrentSlide(), faults = [], box = element => element.getBoundingClientRect();
    const floor = box(slide.querySelector("footer")).top, wall = box(slide).right - 39;
    for (const part of slide.querySelectorAll(".part, .part :is(table, img, mjx-math, .setting > *)"))
        if (box(part).bottom > floor || box(part).right > wall) faults.push(`cut off: ${part.innerText}`);
    const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const holder = walker.currentNode.parentElement, words = walker.currentNode.data.trim();
        if (!words || holder.closest("aside, mjx-container")) continue;
        if (parseFloat(getComputedStyle(holder).fontSize) < 24) faults.push(`too small: ${words}`);
        if (/[$\\\\]|\\*\\*/.test(words)) faults.push(`raw markup: ${words}`);
    }
    for (const formula of slide.querySelectorAll("mjx-math"))
        if (formula.querySelector("mjx-merror, [style*='red']") || parseFloat(getComputedStyle(formula).fontSize) < 24)
            faults.push(`a bad or tiny formula: ${formula.parentElement.textContent}`);
    if (slide.dataset.layout !== "cover" && box(slide.querySelector("h2")).height > 80) faults.push("the title wraps");
    return faults;
}"""


def faults_of_slide(page):
    """Of the slide that is showing, at 1280 x 720."""
    return page.evaluate(FAULTS)
