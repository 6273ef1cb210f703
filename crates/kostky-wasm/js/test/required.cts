// Compiled against the installed tarball, to show that the types serve `require` too.
import { roll } from "kostky";

export const faces: number[] = roll("2d6").faces;
