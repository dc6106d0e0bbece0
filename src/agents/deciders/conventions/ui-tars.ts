import { middleOf } from "../../../formats/computer-use/coordinates.ts";
import { fromUiTarsReply } from "../../../formats/computer-use/ui-tars.ts";
import type { Convention } from "../chat-dialect.ts";

const INSTRUCTIONS = `You are a GUI agent. From the task, your steps so far and the screenshot, choose the next action.

## Output Format
Thought: ...
Action: ...

## Action Space
click(point='<point>x1 y1</point>')
left_double(point='<point>x1 y1</point>')
right_single(point='<point>x1 y1</point>')
drag(start_point='<point>x1 y1</point>', end_point='<point>x2 y2</point>')
hotkey(key='ctrl c') # Lower case, separated by spaces.
type(content='xxx') # Escape quotes with a backslash. End with \\n to submit.
scroll(point='<point>x1 y1</point>', direction='down or up or right or left')
wait()
finished(content='xxx')
call_user() # If the task cannot be done without the user's help.

## User Instruction`;

export const uiTarsConvention: Convention = {
  question: (situation) => ({ text: `${INSTRUCTIONS}\n${situation}`, maxTokens: 512 }),
  read: (reply, { range }) => fromUiTarsReply(reply, middleOf(range)),
};
