import asyncio
from concurrent.futures import ThreadPoolExecutor

from clinic.realtime.redis_layer import RedisLayer


def test_a_wake_up_crosses_between_layers_and_does_so_again_after_redis_restarts(redis_server):
    here, there = RedisLayer(redis_server.url()), RedisLayer(redis_server.url())

    async def crosses(channel, name):
        async with asyncio.timeout(60):
            receiving = asyncio.create_task(there.receive(channel))
            while not (receiving.done() and receiving.result() == {"type": name}):
                receiving = asyncio.create_task(there.receive(channel)) if receiving.done() else receiving
                here.publish("desks", {"type": name})
                await asyncio.sleep(0.1)

    async def story():
        await there.group_add("desks", channel := await there.new_channel())
        await crosses(channel, "before")
        redis_server.stop()
        redis_server.start()
        await crosses(channel, "after")

    # Playwright may have an event loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, story()).result()
