/** An image that gpuenv has loaded, as `prune` reports it. It stands apart so that the library's types need no dockerode. */
export interface EngineImage {
  id: string;
  /** None, once a newer image has taken its name. */
  names: string[];
  /** Before any sharing of layers. */
  size: number;
  /** A container or another image needs one that is `in use`. */
  fate: "removed" | "would be removed" | "kept" | "in use";
}
