interface Theme {
  mode: 'light' | 'dark';
  tokens: Record<string, string>;
}

/** What sandbox.html gives a program. */
declare const app: {
  /** For dates and numbers. Without one, the browser's own applies. */
  locale?: string;
  tell(message: object): void;
  hear(listener: (message: any) => void): void;
  adopt(theme: Theme): void;
  /** Whether the user has just clicked or typed in this frame, or in one inside it. Using the app does not count. */
  hasGesture(): boolean;
};

declare const mermaid: {
  initialize(settings: object): void;
  render(id: string, source: string): Promise<{ svg: string; width: number; height: number }>;
};
