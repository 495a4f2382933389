"""Elicitation sessions that are spliced from synthetic words."""

import numpy as np
import soundfile

from support.voices import RATE, WORDS, say

SOUNDS = [say(word)[0][3200:-3200] for word in WORDS]
BEEP = 0.1 * np.sign(np.sin(2 * np.pi * 450 * (np.arange(RATE) + 0.5) / RATE))


def write_sound(path, sounds, seconds):
    samples = np.random.default_rng(0).normal(0, 0.003, round((seconds + sounds[-1][0] + 9) * RATE))
    for at, sound in sounds:
        samples[round(at * RATE) :][: len(sound)] += sound
    soundfile.write(path, samples[: round(seconds * RATE)], RATE)
    return path


class Session:
    """A log in the thesis's three columns, and when its words were really said."""

    def __init__(self, seed=0, n_concepts=12, drift=1e-3):
        random, now = np.random.default_rng(seed), 3.0
        self.lines, self.sounds, self.truth = ["SyncBeep 1.0 2.0"], [], {}
        for number in range(1, n_concepts + 1):
            pages = [
                f"no_content_intro_ SWADESH_{number:03}",
                *(f"SWADESH_{number:03}_eng_utter_0{n}" for n in (1, 2, 3)),
            ]
            pages[2:2] = ["BAD_ITEM_" + pages[2]] * (number == 2) + [pages[2]] * (number == 3)
            for label in pages:
                sound, lead = SOUNDS[number % len(SOUNDS)], random.uniform(0.3, 0.9)
                end, at = now + lead + len(sound) / RATE + random.uniform(0.1, 0.6), (now + lead) * (1 + drift) + 2
                self.lines.append(f"{label}\t{now:.6f}\t{end:.6f}")
                self.sounds.append((at, sound))
                self.truth[label], now = (at, at + len(sound) / RATE), end
        self.lines.append(f"SyncBeep {now + 1:.3f} {now + 2:.3f}")
        self.beeps, self.seconds = [logged * (1 + drift) + 2 for logged in (1, round(now + 1, 3))], now + 7
        self.spans = [span for label, span in self.truth.items() if label.startswith("SW")]

    def write(self, folder, beeps=slice(None), seconds=None):
        (folder / "log.txt").write_text("\r\n".join(self.lines))
        sounds = [*self.sounds, *((at, BEEP) for at in self.beeps[beeps])]
        return write_sound(folder / "day.wav", sounds, seconds or self.seconds), folder / "log.txt"
