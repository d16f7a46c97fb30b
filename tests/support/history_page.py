"""Using the history's page in a browser."""


def open_row(page, name):
    page.choose("[data-key] > th button", name)
    page.until("document.querySelector('.chart svg')")
