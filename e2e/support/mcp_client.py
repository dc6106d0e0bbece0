"""Makes a list of tool calls with the official Python client, and prints their results."""

import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters, stdio_client


async def main(launch, calls):
    async with Client(stdio_client(StdioServerParameters(**launch, env=dict(os.environ)))) as client:
        await client.list_tools()
        results = [await client.call_tool(name, arguments) for name, arguments in calls]
    print(json.dumps([{"isError": result.is_error, "text": result.content[0].text} for result in results]))


asyncio.run(main(*map(json.loads, sys.argv[1:])))
