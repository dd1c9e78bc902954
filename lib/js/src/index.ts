export type { Shape } from "./drawing.js";
export { WaygateError } from "./error.js";
export type { EventDetails, EventName, WaygateEvent } from "./events.js";
export type {
  Color, DrawKind, DrawStyle, Flap, Look, Model, ModelShape, Motion, Progress, Quat, RecordedEvent,
  RecordedPose, RecordedStanding, Recording, Status, Vec3, Warning, WaypointState,
} from "./generated/types.js";
export type { Ghost } from "./ghost.js";
export { type Entity, type Properties, type World, createWorld } from "./world.js";
