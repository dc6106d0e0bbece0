/** Each button with a request that calls for it. A request avoids the label's own word, so it cannot be parroted. */
export const PAGES: { title: string; requests: Record<string, string> }[] = [
  {
    title: "Holiday photo",
    requests: {
      Rotate: "The picture is on its side. Turn it upright.",
      Crop: "Cut off the edges of the picture.",
      Print: "I want this picture on paper.",
      Share: "Let my sister see this picture.",
    },
  },
  {
    title: "Message from Priya",
    requests: {
      Reply: "Write back to Priya.",
      Forward: "Pass this message on to Tom.",
      Archive: "Put this message away, but keep it.",
      Delete: "Get rid of this message for good.",
    },
  },
  {
    title: "Now playing",
    requests: {
      Pause: "Stop the song for a moment.",
      Skip: "Move on to another song.",
      Repeat: "Play this song over and over.",
      Lyrics: "Show me the words of this song.",
    },
  },
  {
    title: "Order 4417",
    requests: {
      Track: "Find out where my parcel is.",
      Return: "Send these shoes back to the shop.",
      Invoice: "Show me the bill for this order.",
      Review: "Give these shoes five stars.",
    },
  },
  {
    title: "Team meeting",
    requests: {
      Accept: "Tell them that I will come.",
      Decline: "Tell them that I cannot come.",
      Reschedule: "Move the meeting to another day.",
      Directions: "Show me how to get there.",
    },
  },
  {
    title: "Your account",
    requests: {
      Language: "Switch the site to French.",
      Password: "Change the secret that I sign in with.",
      Billing: "Update my credit card.",
      Help: "I am stuck and need support.",
    },
  },
];
