package weft.project;

import java.nio.file.Path;

/** A trace or a demand matrix, which stays outside the project. The digest tells when it is no longer the file that was chosen. */
public record FileReference(Path path, String sha256) {

    public FileReference {
        path = path.toAbsolutePath().normalize();
    }
}
