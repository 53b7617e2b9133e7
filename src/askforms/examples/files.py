"""Makes the files that the examples name, about an imaginary bike-share scheme."""

import io
import math
import struct
import wave
from pathlib import Path

DOCKS = """\
dock,district,trips,change,state
Central Station,Centre,412,6.5,open
Ferry Terminal,Harbour,388,12.1,open
University,North,305,-3.2,open
"Market Hall, east door",Centre,241,1.8,repair
Botanic Garden,North,127,-14.6,open
Old Town,Centre,96,0,open
Stadium,South,0,-100,closed
"""

PATCH = '''\
diff --git a/forecast/clean.py b/forecast/clean.py
--- a/forecast/clean.py
+++ b/forecast/clean.py
@@ -12,5 +12,6 @@ import pandas as pd
-def fill_gaps(readings):
+def fill_gaps(readings, longest=3):
     """Fill the hours in which a dock sent nothing."""
     hourly = readings.resample("h").mean()
-    filled = hourly.fillna(0)
+    # A silent dock is not an empty dock.
+    filled = hourly.interpolate(limit=longest)
     return filled.round()
diff --git a/tests/test_clean.py b/tests/test_clean.py
--- /dev/null
+++ b/tests/test_clean.py
@@ -0,0 +1,2 @@
+def test_long_gap_stays_empty(silent_night):
+    assert fill_gaps(silent_night).isna().any()
'''


def make_files(folder: str | Path) -> Path:
    """Write every file that an example names into `folder`, and return it. Needs matplotlib."""
    from askforms.examples.plots import save_plots

    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "docks.csv").write_bytes(DOCKS.encode())
    (folder / "short-gaps.diff").write_bytes(PATCH.encode())
    (folder / "chime.wav").write_bytes(chime())
    save_plots(folder)
    return folder


def chime(rate: int = 16_000) -> bytes:
    """Three rising notes that ring out for two seconds, as a WAV file."""
    notes = {0.0: 523.25, 0.18: 659.25, 0.36: 783.99}  # start in seconds: pitch in hertz

    def level(time: float) -> float:
        ringing = [(time - start, pitch) for start, pitch in notes.items() if time >= start]
        return sum(math.exp(-3 * age) * math.sin(math.tau * pitch * age) for age, pitch in ringing)

    samples = [round(8_000 * level(tick / rate)) for tick in range(2 * rate)]
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setnchannels(1)
        sound.setsampwidth(2)
        sound.setframerate(rate)
        sound.writeframes(struct.pack(f"<{len(samples)}h", *samples))
    return file.getvalue()
