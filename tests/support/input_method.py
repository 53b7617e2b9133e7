"""Type through an input method, as for Japanese."""


def compose(page, word):
    """Pick `word` with Enter. That key comes once within the composition, as in Chromium, and
    once after it, as in Safari."""
    devtools = page.context.new_cdp_session(page)
    enter = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229}

    def press_enter():
        devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": "\r", **enter})
        devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", **enter})

    devtools.send("Input.imeSetComposition", {"text": word, "selectionStart": 1, "selectionEnd": 1})
    press_enter()
    devtools.send("Input.insertText", {"text": word})
    press_enter()
    devtools.detach()
