import * as glyph from "lucide-react";
import type { App } from "../scene.ts";
import { icon } from "./widgets.ts";

export const menu = (items: Record<string, glyph.LucideIcon>): App["menu"] =>
  Object.entries(items).map(([label, shape]) => ({ label, icon: icon(shape) }));

export const MAIL: App = {
  name: "Postern Mail",
  origin: "https://mail.corp.test",
  colour: "#2563eb",
  icon: icon(glyph.Mail),
  menu: menu({ Inbox: glyph.Inbox, Starred: glyph.Star, Drafts: glyph.File, Archive: glyph.Archive }),
};

export const BANK: App = {
  name: "Larch Bank",
  origin: "https://bank.test",
  colour: "#047857",
  icon: icon(glyph.Landmark),
  menu: menu({ Home: glyph.House, Activity: glyph.List, Cards: glyph.CreditCard, Profile: glyph.User }),
};

export const FILES: App = {
  name: "Cabinet",
  origin: "https://files.corp.test",
  colour: "#7c3aed",
  icon: icon(glyph.Folder),
  menu: menu({ "My files": glyph.Folder, Recent: glyph.Clock, Starred: glyph.Star, Team: glyph.Users }),
};

export const SHOP: App = {
  name: "Marrow Market",
  origin: "https://shop.test",
  colour: "#c2410c",
  icon: icon(glyph.ShoppingBag),
  menu: menu({ Home: glyph.House, Office: glyph.Lamp, Kitchen: glyph.CookingPot, Garden: glyph.Sprout }),
};

export const CHAT: App = {
  name: "Parley",
  origin: "https://chat.corp.test",
  colour: "#0e7490",
  icon: icon(glyph.MessagesSquare),
  menu: menu({ Chats: glyph.MessageCircle, Channels: glyph.Hash, People: glyph.Users, Calls: glyph.Phone }),
};

export const ADMIN: App = {
  name: "Keystone Admin",
  origin: "https://admin.corp.test",
  colour: "#4f46e5",
  icon: icon(glyph.ShieldCheck),
  menu: menu({ Tickets: glyph.Ticket, People: glyph.Users, Groups: glyph.Boxes, Audit: glyph.ScrollText }),
};

export const RECORDS: App = {
  name: "Ledgerline",
  origin: "https://records.corp.test",
  colour: "#0f766e",
  icon: icon(glyph.Database),
  menu: menu({ Records: glyph.Table, Reports: glyph.ChartColumn, Calendar: glyph.Calendar, Help: glyph.LifeBuoy }),
};

export const SOCIAL: App = {
  name: "Townsquare",
  origin: "https://townsquare.test",
  colour: "#be185d",
  icon: icon(glyph.Megaphone),
  menu: menu({ Feed: glyph.Newspaper, Explore: glyph.Compass, Alerts: glyph.Bell, Profile: glyph.User }),
};

export const HELPDESK: App = {
  name: "Tern Desk",
  origin: "https://desk.corp.test",
  colour: "#b45309",
  icon: icon(glyph.LifeBuoy),
  menu: menu({ Tickets: glyph.Ticket, Customers: glyph.Users, Articles: glyph.BookOpen, Integrations: glyph.Plug }),
};

export const CALENDAR: App = {
  name: "Daybook",
  origin: "https://calendar.corp.test",
  colour: "#0369a1",
  icon: icon(glyph.CalendarDays),
  menu: menu({ Day: glyph.Clock, Week: glyph.CalendarRange, Month: glyph.Calendar, Rooms: glyph.DoorOpen }),
};

export const FORGE: App = {
  name: "Kiln",
  origin: "https://kiln.test",
  colour: "#6d28d9",
  icon: icon(glyph.GitBranch),
  menu: menu({ Projects: glyph.FolderGit2, Issues: glyph.CircleDot, Reviews: glyph.GitPullRequest, Tags: glyph.Tag }),
};

export const SETTINGS: App = {
  name: "Settings",
  colour: "#475569",
  icon: icon(glyph.Settings),
  menu: menu({ General: glyph.Settings2, Storage: glyph.HardDrive, Privacy: glyph.Shield, About: glyph.Info }),
};

export const WORKSTATION: App = { name: "Anvil", colour: "#0284c7", icon: icon(glyph.Code), menu: [], dark: true };

export const onPhone = (app: App): App => ({ ...app, device: "phone" });

export const inDark = (app: App): App => ({ ...app, dark: true });
