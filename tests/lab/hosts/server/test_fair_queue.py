import asyncio

from bayes_lab.hosts.server import fair_queue
from bayes_lab.hosts.server.fair_queue import Account, FairQueue


def test_a_costly_scene_gets_its_share_of_time_and_not_of_turns(monkeypatch):
    clock, turns = [0.0], {1: 0, 10: 0}
    monkeypatch.setattr(fair_queue.time, "perf_counter", lambda: clock[0])

    async def drag(shared, cost):
        def frame():
            clock[0] += cost
            turns[cost] += 1
            return ""

        account = Account()
        while clock[0] < 4000:
            await shared.submit(account, frame)

    async def classroom():
        shared = FairQueue()
        await asyncio.gather(drag(shared, 10), *(drag(shared, 1) for _ in range(7)))

    asyncio.run(classroom())
    assert 450 < 10 * turns[10] < 550


def test_work_for_a_browser_that_has_gone_is_skipped():
    async def scenario():
        shared, done = FairQueue(), []
        shared.submit(Account(), lambda: done.append("gone")).cancel()
        await shared.submit(Account(), lambda: done.append("here"))
        return done

    assert asyncio.run(scenario()) == ["here"]
