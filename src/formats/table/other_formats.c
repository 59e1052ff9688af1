#include "formats/table/other_formats.h"

#include "util/error.h"

#include <fnmatch.h>
#include <stdbool.h>
#include <string.h>

#define WITH_ASE " is not read; convert it with 'ase convert FILE out.extxyz'"
#define WITH_OVITO " is not read; open it in OVITO, and export it as XYZ or as a LAMMPS dump"
#define WITH_PARAVIEW " is not read; open it in ParaView, and save its points as CSV with Save Data"
#define UNPACK(tool) "a file compressed with " tool " is not read; unpack it, or compress it with gzip"
#define WITH_NUMPY " is not read; save its rows with numpy.savetxt('out.csv', rows, header='x y z')"
#define LAMMPS_DATA \
    "a LAMMPS data file is not read; after read_data, save a dump with 'write_dump all atom out.dump'"
#define LAMMPS_BINARY "a binary LAMMPS dump is not read; convert it with LAMMPS's binary2txt"

#define SIGNATURE(offset, bytes) offset, bytes, sizeof(bytes) - 1

const char *other_format_by_content(const char *start, size_t size)
{
    static const struct {
        size_t offset;
        const char *bytes;
        size_t length;
        const char *advice;
    } FORMATS[] = {
        {SIGNATURE(0, "\x28\xB5\x2F\xFD"), UNPACK("zstd")},
        {SIGNATURE(0, "\xFD"
                      "7zXZ"),
         UNPACK("xz")},
        {SIGNATURE(4, "1AY&SY"), UNPACK("bzip2")},
        {SIGNATURE(257, "ustar\0"), "a tar archive is not read; unpack it"},
        {SIGNATURE(257, "ustar  \0"), "a tar archive is not read; unpack it"},
        {SIGNATURE(0, "PK\x03\x04"),
         "a workbook, a zip archive or NumPy's .npz is not read; unpack it, or save it as CSV"},
        {SIGNATURE(0, "\xD0\xCF\x11\xE0"), "an Excel workbook is not read; save it as CSV"},
        {SIGNATURE(0, "\x93NUMPY"), "NumPy's .npy" WITH_NUMPY},
        {SIGNATURE(0, "\x80\x04\x95"), "a Python pickle" WITH_NUMPY},
        {SIGNATURE(0, "\x80\x05\x95"), "a Python pickle" WITH_NUMPY},
        {SIGNATURE(0, "\x89HDF"), "an HDF5 file" WITH_NUMPY},
        {SIGNATURE(0, "PAR1\x15"), "a Parquet file is not read; save it with pandas' to_csv(index=False)"},
        {SIGNATURE(0, "ARROW1\0"), "a Feather file is not read; save it with pandas' to_csv(index=False)"},
        {SIGNATURE(0, "X\n\0\0\0"), "R's .rds is not read; save it with write.csv(row.names=FALSE)"},
        {SIGNATURE(0, "RDX3\nX\n"), "R's .RData is not read; save it with write.csv(row.names=FALSE)"},
        {SIGNATURE(6, " 5.0 MAT-file"), "a MAT-file is not read; save it as CSV with writetable"},
        {SIGNATURE(6, " 7.3 MAT-file"), "a MAT-file is not read; save it as CSV with writetable"},
        {SIGNATURE(0, "ply\n"), "a PLY file" WITH_PARAVIEW},
        {SIGNATURE(0, "ply\r"), "a PLY file" WITH_PARAVIEW},
        {SIGNATURE(0, "# vtk DataFile"), "a VTK file" WITH_PARAVIEW ". To start a run, write .xyz or .csv"},
        {SIGNATURE(0, "<?xml"), "XML, such as VTK's," WITH_PARAVIEW ". To start a run, write .xyz or .csv"},
        {SIGNATURE(0, "<VTKFile"), "a VTK file" WITH_PARAVIEW},
        {SIGNATURE(0, "- of Ulm"), "ASE's .traj" WITH_ASE},
        {SIGNATURE(0, "CDF\x01"), "a NetCDF file" WITH_OVITO},
        {SIGNATURE(0, "CDF\x02"), "a NetCDF file" WITH_OVITO},
        {SIGNATURE(0, "T\0\0\0CORD"), "a DCD file" WITH_OVITO},
        {SIGNATURE(0, "\xDF\x65\xDF\x65"), "a GSD file" WITH_OVITO},
        {SIGNATURE(0, "Number of particles ="), "an AtomEye CFG file" WITH_OVITO},
        {SIGNATURE(7, "\xFF"
                      "DUMP"),
         LAMMPS_BINARY},
        {SIGNATURE(0, "LAMMPS data file"), LAMMPS_DATA},
    };
    for (size_t k = 0; k < COUNT_OF(FORMATS); k++)
        if (size >= FORMATS[k].offset + FORMATS[k].length &&
            memcmp(start + FORMATS[k].offset, FORMATS[k].bytes, FORMATS[k].length) == 0)
            return FORMATS[k].advice;
    // A data file's first line is free text.
    const bool has_bounds = memmem(start, size, "xlo xhi", strlen("xlo xhi"));
    return has_bounds && memmem(start, size, "atom types", strlen("atom types")) ? LAMMPS_DATA : NULL;
}

const char *other_format_by_name(const char *path)
{
    static const char *const FORMATS[][2] = {
        {"*.pdb?(.gz)", "a PDB file" WITH_ASE},
        {"*.gro?(.gz)", "a GROMACS .gro file" WITH_ASE},
        {"*.cif?(.gz)", "a CIF file" WITH_ASE},
        {"*@(POSCAR|CONTCAR|XDATCAR|.vasp)", "a VASP file" WITH_ASE},
        {"*.@(xtc|trr)", "a GROMACS trajectory" WITH_OVITO},
        {"*.@(obj|msh|mesh|node|ele)",
         "a mesh is no particle file; the model xpbd takes it as 'particles: {mesh: FILE}'"},
        {"*.stl", "a mesh" WITH_PARAVIEW},
        {"*.json?(.gz)", "JSON is not read; save the particles as CSV"},
    };
    for (size_t k = 0; k < COUNT_OF(FORMATS); k++)
        if (fnmatch(FORMATS[k][0], path, FNM_EXTMATCH | FNM_CASEFOLD) == 0)
            return FORMATS[k][1];
    return NULL;
}
