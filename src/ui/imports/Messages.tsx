import { Notice } from "../kit/States.tsx";

const SHOWN = 6;

export function Messages({ messages }: { messages: string[] }) {
  if (messages.length === 0) return null;
  return (
    <Notice tone="warn">
      {[...new Set(messages.slice(0, SHOWN))].map((message) => (
        <p key={message} className="wrap-anywhere not-last:mb-1.5">
          {message}
        </p>
      ))}
      {messages.length > SHOWN && <p className="font-medium">And {messages.length - SHOWN} more.</p>}
    </Notice>
  );
}
