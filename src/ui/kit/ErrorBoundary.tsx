import { Component, type ReactNode } from "react";
import { messageOf } from "../../core/errors.ts";
import { ErrorState } from "./States.tsx";

export class ErrorBoundary extends Component<{ children: ReactNode }, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { message: messageOf(error) };
  }

  override render() {
    const { message } = this.state;
    if (message === undefined) return this.props.children;
    return <ErrorState title="This screen could not be shown" message={message} onRetry={() => location.reload()} />;
  }
}
