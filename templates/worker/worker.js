import { toolfront } from "toolfront/workers";
import config from "./toolfront.config.json";

export default toolfront({ config });
