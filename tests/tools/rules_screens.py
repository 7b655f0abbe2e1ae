"""A tour of How to play and the house rules."""


def visit_rules_screens(phone):
    for url in (
        "/rules",
        "/rules?rules=double-deck",
        "/blank-sheet",
        "/house-rules/edit?from=double-deck",
    ):
        phone.page.goto(url)
        yield url
    phone.page.goto("/house-rules/edit")
    phone.page.get_by_label("Call these rules").fill("Gran’s")
    phone.page.get_by_text("Meld values").tap()
    phone.page.get_by_label("Royal marriage, double").fill("300")
    phone.tap("Save")
    yield "house rules"
