"""Finds a place where an eater swallows the stream of Gosper's gun, and proves the period of the two."""

import swarlife as sl

gun = sl.Pattern("gosper-gun")

for find in sl.catalyse(gun, [sl.Pattern("eater")], sl.Box(20, 15, 20, 10), generations=150):
    closed = find.pattern[300]
    if closed.check_period(30) == (0, 0):
        identity = closed.identify()
        print(f"{identity.kind} of period {identity.period}, proven: {identity.proven}")
        print(closed.rle())
        break
