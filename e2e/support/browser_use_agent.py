"""Runs browser-use on a CDP URL under a scripted model, and prints the prompts that the model was given.

Each turn of the script is a list of actions. An action's `index` is a pattern for the element's line in the prompt.
"""

import asyncio
import json
import re
import sys

from browser_use import Agent, BrowserSession
from browser_use.llm.views import ChatInvokeCompletion


def aimed(action, prompt):
    [(name, arguments)] = action.items()
    if "index" not in arguments:
        return action
    index = re.search(r"\[(\d+)\]<" + arguments["index"], prompt)[1]
    return {name: {**arguments, "index": int(index)}}


class ScriptedModel:
    model = name = model_name = provider = "scripted"
    _verified_api_keys = True

    def __init__(self, turns):
        self.turns = [*turns, [{"done": {"text": "Over.", "success": True}}]]
        self.prompts = []

    async def ainvoke(self, messages, output_format, **_):
        prompt = "\n".join(message.text for message in messages if message.role != "system")
        actions = [aimed(action, prompt) for action in self.turns[len(self.prompts)]]
        self.prompts.append(prompt)
        reply = {"evaluation_previous_goal": "", "memory": "", "next_goal": "", "action": actions}
        return ChatInvokeCompletion(completion=output_format.model_validate(reply), usage=None)


async def main(url, turns):
    model = ScriptedModel(json.loads(turns))
    session = BrowserSession(cdp_url=url)
    await Agent(task="Follow the script.", llm=model, browser_session=session, use_vision=False, use_judge=False).run()
    print("PROMPTS", json.dumps(model.prompts))


asyncio.run(main(*sys.argv[1:]))
