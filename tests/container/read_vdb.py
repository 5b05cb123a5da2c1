"""read_vdb.py FILE WxHxD: prints what OpenVDB's own library finds, and saves each grid's voxels.

Grid NAME goes to NAME.raw as floats, x fastest.
"""
import sys

import numpy
import pyopenvdb


def main(path: str, size: str) -> None:
    shape = tuple(int(side) for side in size.split("x"))
    grids, metadata = pyopenvdb.readAll(path)
    print("recipe" if "volbake.recipe" in metadata else "no recipe")
    for grid in sorted(grids, key=lambda grid: str(grid.name)):
        is_vector = grid.valueTypeName == "vec3s"
        values = numpy.zeros(shape + (3,) * is_vector, numpy.float32)
        grid.copyToArray(values)
        values.swapaxes(0, 2).tofile(f"{grid.name}.raw")
        # Reading one grid alone goes by the offsets in the file.
        assert pyopenvdb.read(path, grid.name).activeVoxelCount() == grid["file_voxel_count"]
        assert grid.empty() or grid.evalActiveVoxelBoundingBox() == (
            grid["file_bbox_min"], grid["file_bbox_max"])
        corner = grid.transform.indexToWorld((1, 1, 1))
        print(f"{grid.name} {grid.valueTypeName} leaves={grid.leafCount()}",
              "at", *(f"{x:g}" for x in corner))


main(*sys.argv[1:])
