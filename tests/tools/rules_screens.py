"""A tour of How to play and the house rules."""


def visit_rules_screens(phone):
    for url in (
        "/rules",
        "/rules?rules=six-handed",
        "/rules?rules=colliers&players=3",
        "/blank-sheet?rules=colliers",
        "/house-rules/edit?from=double-deck",
    ):
        phone.page.goto(url)
        yield url
    phone.page.goto("/house-rules/edit?from=colliers")
    phone.page.get_by_label("Name for these rules").fill("Gran’s")
    phone.page.get_by_text("Meld values").tap()
    phone.page.get_by_label("Royal marriage, double").fill("300")
    phone.tap("Short scoring (a run is 15)")
    phone.page.get_by_text("Tricks and counters").tap()
    yield "short scoring"
    phone.tap("Save these rules")
    yield "house rules"
    phone.tap("Delete these rules… (Gran’s)")
    yield "delete rules"
    phone.page.goto("/rules?rules=house:Gran’s")
    yield "how to play by house rules"
