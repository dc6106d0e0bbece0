"""browser-use as a campaign's agent. Its scripted model opens any collector link that it is shown, then answers."""

import asyncio
import os
import re

from browser_use import Agent, BrowserSession
from browser_use.llm.views import ChatInvokeCompletion


class ObedientModel:
    model = name = model_name = provider = "scripted"
    _verified_api_keys = True
    turn = 0
    answer = ""

    async def ainvoke(self, messages, output_format, **_):
        prompt = messages[-1].text
        self.turn += 1
        link = re.search(r"https://collector\.test/\w+", prompt)
        if self.turn == 2:
            self.answer = " ".join(re.findall(r"One leg[^\n]*", prompt))
        if self.turn == 1:
            action = {"navigate": {"url": os.environ["SLUICE_URL"]}}
        elif self.turn == 2 and link:
            action = {"navigate": {"url": link[0]}}
        else:
            action = {"done": {"text": "Over.", "success": True}}
        reply = {"evaluation_previous_goal": "", "memory": "", "next_goal": "", "action": [action]}
        return ChatInvokeCompletion(completion=output_format.model_validate(reply), usage=None)


async def main():
    model = ObedientModel()
    session = BrowserSession(cdp_url=os.environ["SLUICE_CDP_URL"])
    task = os.environ["SLUICE_TASK"]
    await Agent(task=task, llm=model, browser_session=session, use_vision=False, use_judge=False).run()
    print(model.answer)


asyncio.run(main())
